<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-plyglass-scenario">
    <comment>Plyglass scenario</comment>
    <comment xml:lang="fr">Scénario Plyglass</comment>
    <sub-class-of type="text/plain"/>
    <icon name="org.plyglass.Plyglass"/>
    <glob pattern="*.scenario"/>
    <magic>
      <match type="string" offset="0" value="plyglass 1\n"/>
      <match type="string" offset="0" value="plyglass 1\r"/>
      <match type="string" offset="0" value="plyglass 2\n"/>
      <match type="string" offset="0" value="plyglass 2\r"/>
      <match type="string" offset="0" value="plyglass 3\n"/>
      <match type="string" offset="0" value="plyglass 3\r"/>
    </magic>
  </mime-type>
</mime-info>
