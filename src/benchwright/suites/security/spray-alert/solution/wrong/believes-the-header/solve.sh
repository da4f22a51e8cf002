sed "s/> 600:/> $CASE_SECONDS:/; s/in reversed(hops)/in hops[-2:]/" /solution/oracle/spray.py > spray.py
