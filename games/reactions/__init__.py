"""Little pictures that players send each other at the table, with one tap and no words."""
