"""Boards with their texts already translated, which another process can hand back cheaply."""

from dataclasses import replace
from datetime import datetime

from bot.chat.message import Message
from bot.tables.messages.board import practice_message, table_message
from bot.tables.messages.endings import Changes
from bot.tables.table import Table
from bot.text import translate


def public_board(table: Table, now: datetime, changes: Changes) -> Message:
    return _translated(table_message(table, now, changes))


def private_board(table: Table, now: datetime, language: str) -> Message:
    return _translated(practice_message(table, now, language))


def _translated(message: Message) -> Message:
    upload, language = message.upload, message.language
    if upload and upload.alt_text:
        upload = upload._replace(alt_text=translate(upload.alt_text, language))
    return replace(message, content=translate(message.content, language), upload=upload)
