<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/plyglass/Plyglass/icons/scalable/apps">
    <file>org.plyglass.Plyglass.svg</file>
  </gresource>
</gresources>
