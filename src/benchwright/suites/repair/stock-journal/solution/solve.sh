python3 /solution/restore_scan.py
python3 /solution/mend.py
echo "I restored one blanked scan from the handheld. It now rebuilds from the previous snapshot and the archive, keeps a scan that follows a torn line, and remembers scan ids across restarts."
