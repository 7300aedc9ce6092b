"""What creatures do when nobody gives them orders."""
