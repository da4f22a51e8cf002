sed "s/> 600:/> $CASE_SECONDS:/; s/while name in renames/if name in renames/" /solution/oracle/spray.py > spray.py
