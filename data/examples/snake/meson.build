examples += ['snake/01-the-apple-is-a-trap.scenario']
