<?xml version="1.0" encoding="UTF-8"?>
<sheaf-manifest format="2">
  <shape count="1">
    <class id="1" name="Unit" version="1">
      <module id="1" name="Specimens" vendor="example.org" version="1.5.0" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="name" type="string" initial="unit"/>
    </class>
    <class name="Mixer" version="1">
      <module ref="1"/>
      <field name="bands" type="struct" list="true" struct="Band">
        <field name="hertz" type="float" initial="440"/>
        <fields names="gain pan" type="float"/>
        <field name="q" type="double" initial="0.75"/>
      </field>
      <field name="points" type="struct" list="true" struct="Point">
        <fields names="x y" type="float"/>
      </field>
      <field name="mood" type="int8">
        <choices id="1" name="Mood">
          <choice name="CALM"/>
          <choice name="7"/>
        </choices>
      </field>
      <field name="points~1" type="struct" list="true" hidden="true" struct="Point">
        <fields names="x y z" type="float"/>
      </field>
    </class>
  </shape>
  <shape count="1">
    <class id="2" name="Unit" version="1">
      <module id="2" name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="name" type="string" initial="unit"/>
    </class>
    <class name="Effect" version="2" dropped="bypass" unsaved="latency">
      <module id="3" name="Effects" vendor="example.com" version="2.0-rc1">
        <import name="Maths" vendor="example.net" version="2.1.0" url="https://example.net/maths" tables="Fourier Geometry"/>
      </module>
      <field name="mix" type="float" unset="true"/>
    </class>
    <class name="Reverb" version="3" was="Echo">
      <module ref="3"/>
      <field name="decay" type="double" version="1" behind="Effect@1"/>
      <field name="spring" type="bool" removed="true"/>
    </class>
    <field name="colour" owner="Painted" type="uint32" version="4"/>
  </shape>
  <shape count="1">
    <class name="Studio" version="1">
      <module ref="2"/>
      <field name="units" type="ref" list="true" target="Unit" target-module="Specimens" target-vendor="example.org" owns="true"/>
      <field name="solo" type="ref" list="true" weak="true" target="Unit" target-module="Specimens" target-vendor="example.org" positional="true"/>
      <field name="files" type="ref" list="true"/>
      <field name="needs" type="ref" length="2 2"/>
      <field name="words" type="string" list="true"/>
      <field name="samples" type="uint8" list="true"/>
    </class>
  </shape>
  <shape count="2">
    <class ref="2"/>
    <class name="Synth" version="1">
      <module ref="2"/>
      <field name="wave" type="int32" initial="SAW" numbers="SINE SAW 7=NOISE" title="Wave form">
        <choices id="2" name="Wave">
          <choice name="SINE"/>
          <choice name="SAW" was="RAMP" title="Saw"/>
          <choice name="NOISE" value="7"/>
          <choice name="OFF" value="-1"/>
        </choices>
      </field>
      <field name="steps" type="int32" list="true">
        <choices ref="2"/>
      </field>
      <field name="styles" type="uint8" length="3" read-only="true">
        <choices id="3" name="Style" flags="true">
          <choice name="LEGATO" value="1"/>
          <choice name="MUTED" value="2"/>
          <choice name="LOUD" value="128"/>
        </choices>
      </field>
      <field name="code" type="text" length="6" initial="new"/>
      <field name="level" type="double" initial="-6" min="-60" max="0.5" unit="dB" description="Left &amp; right"/>
      <field name="matrix" type="float" length="2 3" initial="0.25" hidden="true"/>
      <field name="cells" type="int16" length="2 1 2 2"/>
      <field name="keys" type="bool" length="2 2"/>
      <field name="inputs" type="ref" length="2" target="Unit" target-module="Specimens" target-vendor="example.org"/>
      <field name="bands" type="struct" length="2" struct="Band">
        <field name="hertz" type="float" initial="440"/>
        <fields names="gain pan" type="float"/>
      </field>
      <field name="labels" type="string" length="3"/>
    </class>
  </shape>
  <shape count="1">
    <class name="sheaf_array" version="1">
      <module id="4" name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="objects" type="ref" list="true"/>
    </class>
  </shape>
  <shape count="4">
    <class name="sheaf_attachment" version="1">
      <module ref="4"/>
      <field name="name" type="string"/>
    </class>
  </shape>
  <shape count="3">
    <class name="sheaf_link" version="1">
      <module ref="4"/>
      <fields names="path target" type="string"/>
    </class>
  </shape>
  <shape count="2">
    <class name="sheaf_requirement" version="1">
      <module ref="4"/>
      <fields names="name url" type="string"/>
    </class>
  </shape>
  <link path="asset://wood"/>
  <link path="sounds/idle.wav"/>
  <link path="../rack.studio" identity="my rack"/>
  <requirement name="found"/>
  <requirement name="ladspa:valve" url="https://example.org/valve"/>
</sheaf-manifest>
