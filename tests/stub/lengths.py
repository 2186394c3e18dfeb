"""Discord's limits on the size and shape of what a bot sends."""

from tests.stub.errors import invalid

BUTTON, LINK_STYLE = 2, 5
FILE_SIZE = 10 * 1024 * 1024
LOCALES = {
    *("id", "da", "de", "en-GB", "en-US", "es-ES", "es-419", "fr", "hr", "it", "lt", "hu", "nl"),
    *("no", "pl", "pt-BR", "ro", "fi", "sv-SE", "vi", "tr", "cs", "el", "bg", "ru", "uk", "hi"),
    *("th", "zh-CN", "ja", "zh-TW", "ko", "ar", "he"),
}


def fits(holder, key, most, path="", *, least=0):
    """Check the length of a text or list, and return it."""
    value = holder.get(key) or ""
    if not least <= len(value) <= most:
        raise invalid(path + key, f"Must be between {least} and {most} in length.")
    return value


def each(holder, key, most, path="", *, least=0):
    """Check the length of a list, and yield its items with their paths."""
    for index, item in enumerate(fits(holder, key, most, path, least=least)):
        yield item, f"{path}{key}.{index}."


def longest(holder, key, most, path):
    """Check a text and its translations. Only the longest counts towards a command's size."""
    translations, at = holder.get(f"{key}_localizations") or {}, f"{path}{key}_localizations."
    if unknown := translations.keys() - LOCALES:
        raise invalid(at + unknown.pop(), "Value is not a valid enum value.")
    texts = [fits(translations, locale, most, at, least=1) for locale in translations]
    return max(map(len, [fits(holder, key, most, path, least=1), *texts]))


def check_message(body):
    fits(body, "content", 2000)
    fits({"nonce": str(body.get("nonce", ""))}, "nonce", 25)
    for attachment, path in each(body, "attachments", 10):
        fits(attachment, "description", 1024, path)
    if sum(_embed_length(embed, path) for embed, path in each(body, "embeds", 10)) > 6000:
        raise invalid("embeds", "Embed size exceeds maximum size of 6000")
    _check_rows(body)
    allowed = body.get("allowed_mentions") or {}
    for kind in ("users", "roles"):
        if fits(allowed, kind, 100, "allowed_mentions.") and kind in allowed.get("parse", ()):
            raise invalid("allowed_mentions", f"parse and {kind} are mutually exclusive.")


def _embed_length(embed, path):
    texts = [
        fits(embed, "title", 256, path),
        fits(embed, "description", 4096, path),
        fits(embed.get("footer") or {}, "text", 2048, path + "footer."),
        fits(embed.get("author") or {}, "name", 256, path + "author."),
    ]
    for field, at in each(embed, "fields", 25, path):
        texts += [fits(field, "name", 256, at), fits(field, "value", 1024, at)]
    return sum(map(len, texts))


def _check_rows(body):
    custom_ids = set()
    for row, row_path in each(body, "components", 5):
        if row["type"] != 1:
            raise invalid(row_path + "type", "The stub takes only action rows here.")
        has_select = any(control["type"] != BUTTON for control in row["components"])
        for control, path in each(row, "components", 1 if has_select else 5, row_path, least=1):
            if has_select:
                _check_select(control, path)
            else:
                fits(control, "label", 80, path, least=0 if control.get("emoji") else 1)
            if control.get("style") != LINK_STYLE:
                custom_id = fits(control, "custom_id", 100, path, least=1)
                if custom_id in custom_ids:
                    raise invalid(path + "custom_id", "Component custom id cannot be duplicated")
                custom_ids.add(custom_id)


def _check_select(select, path):
    fits(select, "placeholder", 150, path)
    if select["type"] != 3:
        return
    values = set()
    for option, at in each(select, "options", 25, path, least=1):
        fits(option, "label", 100, at, least=1)
        fits(option, "description", 100, at)
        if fits(option, "value", 100, at, least=1) in values:
            raise invalid(at + "value", "The specified option value is already used")
        values.add(option["value"])
    if not select.get("min_values", 1) <= select.get("max_values", 1) <= len(values):
        raise invalid(path + "max_values", "Must lie between min_values and the option count.")


def check_choices(holder, path=""):
    """Check an option's or an autocomplete's choices, and return their length in all."""
    return sum(
        longest(choice, "name", 100, at)
        + len(fits({"value": str(choice["value"])}, "value", 100, at))
        for choice, at in each(holder, "choices", 25, path)
    )
