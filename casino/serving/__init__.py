"""What `craps serve` is made of."""
