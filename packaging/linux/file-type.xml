<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-focus-project">
    <comment>Focus Studio project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="focus-studio"/>
    <glob pattern="*.focus"/>
  </mime-type>
</mime-info>
