"""All that speaks Discord below the cogs: requests coming in, messages, and posts going out."""
