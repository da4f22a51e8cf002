#!/bin/bash
cat /solution/answer.md
