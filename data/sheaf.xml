<?xml version="1.0" encoding="UTF-8"?>
<!-- Applications name their own extensions, so these types go by content. An application's type can be a
     sub-class-of one of them. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/vnd.sheaf+zip">
    <comment>Sheaf document</comment>
    <sub-class-of type="application/zip"/>
    <generic-icon name="x-office-document"/>
    <magic priority="70">
      <match type="string" offset="0" value="PK\003\004">
        <match type="string" offset="30" value="mimetypeapplication/vnd.sheaf+zip"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/vnd.sheaf+xml">
    <comment>Sheaf document as text</comment>
    <sub-class-of type="application/xml"/>
    <generic-icon name="x-office-document"/>
    <magic priority="70">
      <match type="string" offset="0:64" value="&lt;sheaf format="/>
    </magic>
  </mime-type>
</mime-info>
