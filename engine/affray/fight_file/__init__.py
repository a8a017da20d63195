"""Fight files: a set-up, steps to play, and what to expect of them."""
