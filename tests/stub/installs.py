"""Which installs of the app allow an interaction: its `authorizing_integration_owners`."""

GUILD_INSTALL, USER_INSTALL = 0, 1


def owners_of_command(command, user, channel):
    """Raises ValueError if this user would not be offered the command there."""
    guild, owners = channel.guild, {}
    if guild and guild.has_commands:
        owners[GUILD_INSTALL] = guild.id
    elif channel.recipient and channel.world.shares_a_guild_with(user):
        owners[GUILD_INSTALL] = 0
    if user.has_installed:
        owners[USER_INSTALL] = user.id
    owners = {kind: id for kind, id in owners.items() if kind in command["integration_types"]}
    if not owners or channel.context not in (command.get("contexts") or [channel.context]):
        raise ValueError(f"{user} is not offered /{command['name']} in {channel}.")
    return owners


def owners_of_press(message):
    """Whoever presses, they are those of the command that began it all."""
    if message.interaction:
        return message.interaction.owners
    guild = message.channel.guild
    return {GUILD_INSTALL: guild.id if guild else 0}
