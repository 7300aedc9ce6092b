"""Many fights: the odds of an encounter, and what a change does to them."""
