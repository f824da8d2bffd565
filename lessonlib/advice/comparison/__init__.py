"""With several columns of scores: choose among the models, without flattering the winner."""
