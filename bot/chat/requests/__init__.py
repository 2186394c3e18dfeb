"""A command or press on its way in: admitting, acknowledging, routing and answering it."""
