python3 /solution/follow.py
echo "Not the password guesser: someone with working passwords came in three times. See the two files."
