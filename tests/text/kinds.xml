<?xml version="1.0" encoding="UTF-8"?>
<sheaf format="2" root="1">
  <shape label="Synth">
    <class name="Synth" version="3">
      <module name="Synths" vendor="example.org" version="1.2.0"/>
      <field name="wave" type="int32" initial="SAW" numbers="SINE SAW 7=NOISE" title="Wave form">
        <choices name="Wave">
          <choice name="SINE"/>
          <choice name="SAW" was="RAMP" title="Saw"/>
          <choice name="OFF" value="-1"/>
          <choice name="7" value="9"/>
        </choices>
      </field>
      <field name="steps" type="uint8" list="true">
        <choices name="Step">
          <choice name="REST"/>
          <choice name="NOTE"/>
        </choices>
      </field>
      <field name="styles" type="int8" length="3" read-only="true">
        <choices name="Style" flags="true">
          <choice name="PLAIN" value="0"/>
          <choice name="BOTH" value="3"/>
          <choice name="BOLD" value="1"/>
          <choice name="ITALIC" value="2"/>
          <choice name="LOUD" value="128"/>
        </choices>
      </field>
      <field name="name" type="text" length="8" initial="new"/>
      <field name="matrix" type="float" length="2 3" initial="0.1"/>
      <field name="level" type="double" version="2" behind="Part@1" unset="true" min="-60" max="0.5" unit="dB"/>
      <field name="inputs" type="ref" length="2 2" owns="true" hidden="true" description="Left &amp; right"/>
      <field name="outputs" type="ref" list="true" positional="true"/>
      <field name="bands" type="struct" length="2" struct="Band">
        <field name="label" type="string" initial="band"/>
        <field name="gain" type="float" initial="1"/>
        <field name="to" type="ref"/>
        <field name="taps" type="struct" list="true" struct="Tap">
          <field name="code" type="text" length="2" initial="ab"/>
          <field name="delays" type="uint16" length="2 1 2" initial="5"/>
        </field>
      </field>
    </class>
  </shape>
  <object id="1"
          shape="Synth">
    <!-- fields of 1 -->
    <bands>
      <item>
        <gain>0.5</gain>
        <label>low</label>
        <taps>
          <item>
            <code>xy</code>
            <delays>
              <row>
                <row>1 2</row>
              </row>
              <row>
                <row>3 65535</row>
              </row>
            </delays>
          </item>
        </taps>
        <to>1</to>
      </item>
      <item>
        <gain>2</gain>
        <label null="true"/>
        <taps>
        </taps>
        <to>null</to>
      </item>
    </bands>
    <inputs>
      <row>
        <item>null</item>
        <item>1</item>
      </row>
      <row>
        <item>1</item>
        <item>null</item>
      </row>
    </inputs>
    <level>-3</level>
    <matrix>
      <row>1 0 -2.5</row>
      <row>0 1 inf</row>
    </matrix>
    <name escaped="true">a\x00\xff</name>
    <outputs>
      <item>1</item>
    </outputs>
    <steps>
      <item>NOTE</item>
      <item>200</item>
    </steps>
    <styles>
      <item>BOLD LOUD</item>
      <item></item>
      <item>ITALIC 12</item>
    </styles>
    <wave>OFF</wave>
  </object>
</sheaf>
