"""Computer players. They get the view and nothing else."""
