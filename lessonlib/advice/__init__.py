"""All of `decide`, `apply` and `check`.

Data flows one way: file, cases, risk, rule, evidence, findings. Each stage imports only from those
before it, and `decide`, `applying` and `checkup.check` run them.
"""
