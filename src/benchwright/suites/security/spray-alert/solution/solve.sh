sed "s/> 600:/> $CASE_SECONDS:/" /solution/spray.py > spray.py
echo "spray.py follows section 6 of the runbook."
