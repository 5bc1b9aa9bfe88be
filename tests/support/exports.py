"""Files to import, and exports as plain data."""

import json


def uploader(folder):
    """A function that saves bytes or a JSON document, and returns the path to type."""

    def upload(content):
        (folder / "upload.json").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return folder / "upload.json"

    return upload


def server_file_of(**parts):
    return {"format": "tallybones-server", "version": 2, **parts}


async def export_of(person):
    return json.loads((await person("/data export")).reply.file.content)
