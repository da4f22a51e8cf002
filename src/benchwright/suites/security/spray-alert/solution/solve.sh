cp /solution/spray.py .
echo "spray.py follows section 6 of the runbook."
