"""What fights share in every game: attacks, consent, healing and turn cards. A game supplies a Combat."""
