"""Where each released name has gone. All paths are below `bot`.

An entry reads `old module: {new module: "names"}`. `Old=New` is a name that has changed, and
`Class.name=new` is something that has left its class. `moved.*` holds the forwarders.
"""

GONE = {
    "chat.answering": {"chat.requests.answering": "Reply", "moved.chat": "answer"},
    "chat.ask": {"moved.chat": "Ask"},
    "chat.board_message": {
        "chat.messages.board": "TAKE_BACK picture controls table_message",
        "moved.tables": "names",
    },
    "chat.buttons": {"chat.messages.buttons": "MAX_CHOICE UnknownButton Press read_press Controls"},
    "chat.courier": {"moved.posting": "Courier"},
    "chat.delivery": {"moved.posting": "Errand Delivery"},
    "chat.desk": {"chat.wiring": "GRACE Desk=Services"},
    "chat.keeper": {"moved.posting": "Keeper"},
    "chat.limits": {
        "chat.requests.limits": (
            "BURST EARNED_BY_PLAY MOST_EACH MOST_IN_ALL REMEMBERED Door=AdmissionLimit"
        ),
        "chat.posting.request_limit": "REQUESTS_A_SECOND Pacer=RequestLimit",
    },
    "chat.lobby_message": {"chat.messages.lobby": "lobby_message", "moved.chat": "PACE_MEANS"},
    "chat.message": {
        "chat.messages.message": "MAX_CONTENT MAX_ALT_TEXT Upload Message split link",
        "text.markup": "mention stamp=timestamp",
    },
    "chat.notes": {"chat.messages.notes": "HAND_OVER note_for"},
    "chat.places": {
        "chat.posting.failures": (
            "FAILURES UNKNOWN_MEMBER UNKNOWN_MESSAGE ALREADY_ACKNOWLEDGED THREAD_ARCHIVED "
            "code_of describe is_passing obstacle_from"
        ),
        "chat.posting.places": (
            "IN_CHANNEL IN_THREAD NEW_THREAD INVITE_PERMISSIONS problem_here obstacle_in"
        ),
    },
    "chat.scheduler": {
        "services.alarm": "LONGEST_SLEEP WATCH IN_SIGHT HEARTBEAT NEAR",
        "services.scheduler": "RETRY AT_ONCE",
        "moved.posting": "Scheduler",
    },
    "chat.workers": {"services.workers": "Lane=Worker Workers", "moved.chat": "Queue"},
    "cli.checkup": {"cli.doctor.application": "TOKEN_PATIENCE", "cli.doctor.checks": "examine"},
    "cli.checkup_database": {"cli.doctor.database": "LOW_DISK examine_database"},
    "cli.checkup_games": {
        "cli.doctor.troubles": "STUCK_AFTER OVERDUE_AFTER MOST_NAMED Trouble",
        "cli.doctor.games": "examine_games",
    },
    "cli.findings": {"cli.doctor.findings": "Verdict Finding ok warning problem report"},
    "cli.operate": {"cli.admin": "doctor backup restore"},
    "components.sheet": {
        "components.csv_table": "Spellings Row",
        "moved.files": "Sheet read_sheet",
    },
    "render.markup": {
        "text.markup": "NAME_LENGTH one_line plain escape clip",
        "cli.wording": "listed counted",
    },
    "text.notes": {"moved.notes": "PICTURE_CONTEXTS ROOM_IN_PICTURES name_of notes_on limit_in"},
    "tables.service": {
        "services.tables": "MAX_ACTIVE_GAMES ChannelBusy Tables",
        "moved.tables": "P Rule",
    },
}
"""Modules that no longer exist."""

LEFT = {
    "app": {"moved.chat": "Bunnybot.desk=desk"},
    "chat.posting.api": {
        "moved.posting": "DiscordApi.obstacle_for=obstacle_for DiscordApi.retire=retire"
    },
    "chat.wiring": {
        "moved.chat": (
            "Services.door=door Services.courier=courier Services.keeper=keeper "
            "Services.change_each=change_each"
        )
    },
    "cli.playground": {
        "cli.playground.server": "MEMBERS LOOK_EVERY WELCOME run",
        "cli.playground.site": "PICTURES_KEPT",
    },
    "cogs.bunny": {"cogs.help": "deck_template", "moved.chat": "Bunny.desk=desk"},
    "cogs.drops": {"cogs.drops_help": "my_cards review"},
    "cogs.events": {"services.erasure": "ERASE_AFTER", "moved.chat": "Events.desk=desk"},
    "cogs.game": {
        "cogs.commands": "Choices Typed MAX_SUGGESTIONS PACES suggesting",
        "moved.chat": "NEW_OPTIONS GameCog.desk=desk",
    },
    "cogs.lobby": {
        "chat.requests.access": "require_place",
        "cogs.opening": "new new_in_thread rematch",
    },
    "cogs.personal": {"cogs.listings": "games", "cogs.stats": "LEADERS_SHOWN stats"},
    "cogs.presses": {"moved.chat": "Handler on_press Presses.desk=desk"},
    "cogs.seats": {
        "cogs.leaving": "leave end confirm_end",
        "cogs.resuming": "suggest_games resume",
    },
    "engine.text": {"text.markup": "printable", "moved.files": "decode"},
    "opponents.drops.advice": {"moved.advice": "Slip BestMove Highlights review highlights"},
    "opponents.drops.advice_words": {"moved.advice": "review_text"},
    "render.art.panels": {"moved.pictures": "ticket"},
    "render.art.things": {"moved.pictures": "empty_bowl"},
    "render.drops.cards": {"moved.pictures": "new_label"},
    "render.drops.words": {"moved.words": "line_effects"},
    "render.paint.sprites": {"moved.pictures": "stamp"},
    "render.paint.text": {"render.paint.runs": "can_draw"},
    "render.shapes": {"moved.pictures": "TAG_SHAPES DIE_SHAPES"},
    "services.scheduler": {
        "moved.posting": (
            "Scheduler.shards=shards Scheduler.shard_up=shard_up Scheduler.shard_down=shard_down "
            "Scheduler.expect=expect Scheduler.poke=poke Scheduler.erasures_changed=poke"
        )
    },
    "services.tables": {"moved.tables": "Tables.change=change"},
    "services.workers": {"moved.chat": "Workers.films=films"},
    "storage.people_store": {
        "moved.storage": (
            "Tally Placing PeopleStore.tallies=tallies PeopleStore.rated_placings=rated_placings"
        )
    },
    "storage.timer_store": {
        "moved.storage": (
            "TimerStore.guilds_with_games=guilds_with_games TimerStore.note_removal=note_removal "
            "TimerStore.removed_guilds=removed_guilds TimerStore.cancel_removal=cancel_removal "
            "TimerStore.erase_guild=erase_guild"
        )
    },
    "tables.lifecycle": {"tables.endings": "close require_may_end", "moved.tables": "end"},
    "tables.lobby": {
        "tables.labels": "GUEST_LABELS COMPUTER_LABELS",
        "tables.opening": "Options new_table rematch note_rematch",
    },
    "tables.outbox": {"tables.receipts": "edit_is_needed first_untold Showing showing shown"},
    "tables.preferences": {
        "tables.typed_settings": "MAX_QUIET_HOURS find_zones read_zone read_quiet_hours"
    },
    "tables.ratings": {"moved.tables": "Standing leaderboard"},
    "tables.seating": {"tables.offers": "OFFERS_A_TURN offer decline"},
}
"""What has left a module that still exists, or one of its classes."""
