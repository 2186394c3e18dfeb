"""Reading a request's JSON and files, keeping only the facts about each file."""

import json
import struct
from dataclasses import dataclass

from tests.stub.errors import ApiError
from tests.stub.lengths import FILE_SIZE

PNG = b"\x89PNG\r\n\x1a\n"


@dataclass(slots=True)
class Upload:
    filename: str
    size: int
    pixels: tuple[int, int] | None  # width and height, if it is a PNG
    data: bytes | None  # only for the suffixes in the stub's `keep_uploads`
    description: str | None = None
    id: int = 0

    def payload(self, origin):
        url = f"{origin}/attachments/{self.id}/{self.filename}"
        payload = {
            "id": str(self.id),
            "filename": self.filename,
            "description": self.description,
            "size": self.size,
            "url": url,
            "proxy_url": url,
        }
        if self.pixels:
            payload.update(content_type="image/png", width=self.pixels[0], height=self.pixels[1])
        return payload


async def read_body(request, keep):
    """Return the JSON body, and the uploads by the n of their `files[n]`."""
    if request.content_type != "multipart/form-data":
        return _parse(await request.read()), {}
    body, uploads = {}, {}
    async for part in await request.multipart():
        data = await part.read()
        if part.name == "payload_json":
            body = _parse(data)
            continue
        if len(data) > FILE_SIZE:
            raise ApiError(40005)
        is_png = data.startswith(PNG) and len(data) >= 24
        uploads[part.name.removeprefix("files[").removesuffix("]")] = Upload(
            part.filename,
            len(data),
            struct.unpack_from(">II", data, 16) if is_png else None,
            bytes(data) if part.filename.endswith(keep) else None,
        )
    return body, uploads


def _parse(data):
    try:
        return json.loads(data) if data else {}
    except ValueError:
        raise ApiError(50109) from None
