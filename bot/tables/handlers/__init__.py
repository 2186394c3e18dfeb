"""What the commands and buttons of a table do."""
