format: 1
title: Resolution by hand
language: prolog
submit: [worksheet.png]

problems:
  derivation:
    check: manual
    task: Refute the query by SLD resolution, and give its answer
    rubric:
      Each step names its clause: 2
      Each unifier is most general: 2
      The answer follows from the unifiers: 1
