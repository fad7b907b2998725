<?xml version="1.0" encoding="UTF-8"?>
<sheaf-preview format="2">
  <preview-text name="identity" value="0123456789abcdef0123456789abcdef"/>
  <preview-text name="media-type" value="application/x-studio"/>
  <preview-text name="title" value="Take\t2 &amp; more"/>
</sheaf-preview>
