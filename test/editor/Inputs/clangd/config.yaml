# In place of the user's own settings. Indexing would take most of the tests' time.
Index: {Background: Skip, StandardLibrary: false}
