"""Every page for players besides the table itself."""
