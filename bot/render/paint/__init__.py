"""The tools that turn drawings and text into a PNG."""
