"""Ending a connection the way a failing network does."""

import socket
import struct


def reset(transport):
    if transport and not transport.is_closing():
        # With no time to linger, closing sends a reset instead of a goodbye.
        no_linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, no_linger
        )
        transport.abort()
