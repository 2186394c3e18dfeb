"""What is kept between restarts, on SQLite or PostgreSQL."""
