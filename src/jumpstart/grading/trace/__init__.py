"""Finding the faulty line from a record of the learner's code running. No verdict depends on it.

inquiry.py is the way in. work.py knows which statements the learner wrote, and record.py what each
one did. blame.py holds that against a grader's plan, origins.py follows an error back, and
listing.py shows it all.
"""
