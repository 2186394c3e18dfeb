"""What people and servers have chosen, and forgetting a person."""
