<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plyglass/gradescope">
    <file>LICENSE</file>
    <file>gconv-modules</file>
    <file>launcher.sh</file>
    <file>licenses.txt</file>
    <file>run_autograder.sh</file>
    <file>setup.sh</file>
  </gresource>
</gresources>
