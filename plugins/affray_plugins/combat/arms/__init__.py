"""What the weapons of the tables are, under any rules. House rules add their mechanics to these."""
