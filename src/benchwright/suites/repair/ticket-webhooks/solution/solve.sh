python3 /solution/mend.py
echo "The key was read with its newline. I also shut out the leaked key and the replay bypass, and fixed repeats, refunds and currencies."
