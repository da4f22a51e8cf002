"""The world of a Claw-Eval-Live task. The checkout's code runs only in sandboxes."""
