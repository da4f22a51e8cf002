cat /solution/answer.md
