"""What helps someone learn Bunny Drops: practice, their cards, hints and Review."""
