"""The seal: a hash of the whole deal, posted before the first move and checked after the last."""

import hashlib
import json

from bot.engine.protocol import Deal


def seal_of(deal: Deal, salt: str) -> str:
    # Every stored game and exported record depends on these exact bytes.
    text = json.dumps(deal.as_json(), sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(f"{salt}\n{text}".encode(errors="replace")).hexdigest()
