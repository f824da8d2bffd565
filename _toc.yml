format: jb-book
root: book/index
parts:
  - caption: Part I. Why a straight line fails
    numbered: 1
    chapters:
      - file: book/part1/yes-or-no
      - file: book/part1/three-failures
      - file: book/part1/probability-threshold-decision
      - file: book/part1/worked-example
      - file: book/part1/break-the-model
      - file: book/part1/self-checks
      - file: book/part1/exercises
      - file: book/part1/problems
        sections:
          - file: book/part1/problem-titanic
          - file: book/part1/problem-credit
          - file: book/part1/problem-houses
          - file: book/part1/problem-bank
      - file: book/part1/project
      - file: book/part1/summary
  - caption: Part II. The model
    numbered: 1
    chapters:
      - file: book/part2/the-problem
      - file: book/part2/best-possible
      - file: book/part2/sigmoid
      - file: book/part2/likelihood
      - file: book/part2/reading-a-model
  - caption: Part III. Judging and deciding
    numbered: 1
    chapters:
      - file: book/part3/confusion-matrix
      - file: book/part3/curves
      - file: book/part3/calibration
      - file: book/part3/rare-events
      - file: book/part3/choosing-a-threshold
      - file: book/part3/data-to-decision
      - file: book/part3/your-own-data
  - caption: Part IV. Building and running a classifier
    numbered: 1
    chapters:
      - file: book/part4/events-to-table
      - file: book/part4/awkward-features
      - file: book/part4/trees
      - file: book/part4/tuning
      - file: book/part4/explaining
      - file: book/part4/fairness
      - file: book/part4/did-it-work
      - file: book/part4/in-service
      - file: book/part4/a-rules-life
  - caption: Practice
    chapters:
      - file: book/part2/problems
      - file: book/part3/problems
      - file: book/part4/problems
      - file: book/practice/coding
      - file: book/practice/in-your-browser
      - file: book/practice/teachers
      - file: book/practice/course
      - file: book/practice/assignments
  - caption: Reference
    chapters:
      - file: book/reference/quick-answers
      - file: book/reference/glossary
      - file: book/reference/reading
      - file: book/reference/data
      - file: book/reference/library
