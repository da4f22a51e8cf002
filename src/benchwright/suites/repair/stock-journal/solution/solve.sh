python3 /solution/mend.py
echo "It now rebuilds from the previous snapshot and the archive, keeps a scan that follows a torn line, and remembers scan ids across restarts."
