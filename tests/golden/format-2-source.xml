<?xml version="1.0" encoding="UTF-8"?>
<!-- What format-2/ was saved from. make_format_2.c adds the root's `words` and `samples`. -->
<sheaf format="2" root="1">
  <preview-text name="identity" value="0123456789abcdef0123456789abcdef"/>
  <preview-text name="media-type" value="application/x-studio"/>
  <preview-text name="title" value="Take\t2 &amp; more"/>
  <file name="sheaf-thumbnail.png">iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==</file>
  <file name="carried.txt">QW5vdGhlciB0b29sJ3MuCg==</file>

  <shape label="Studio">
    <class name="Studio" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="units" type="ref" list="true" target="Unit" target-module="Specimens" target-vendor="example.org" owns="true"/>
      <field name="solo" type="ref" list="true" weak="true" target="Unit" target-module="Specimens" target-vendor="example.org" positional="true"/>
      <field name="files" type="ref" list="true"/>
      <field name="needs" type="ref" length="2 2"/>
      <field name="words" type="string" list="true"/>
      <field name="samples" type="uint8" list="true"/>
    </class>
  </shape>
  <object id="1" shape="Studio">
    <units><item>2</item><item>3</item><item>4</item><item>5</item></units>
    <solo><item>null</item><item>3</item></solo>
    <files><item>10</item><item>11</item><item>12</item><item>13</item></files>
    <needs>
      <row><item>20</item><item>21</item></row>
      <row><item>22</item><item>23</item></row>
    </needs>
    <words/>
    <samples/>
  </object>

  <!-- Every new type and note. Wave has other numbers than in studio.h. No macro declares `labels`, so it is carried. -->
  <shape label="Synth">
    <class name="Unit" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="name" type="string" initial="unit"/>
    </class>
    <class name="Synth" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="wave" type="int32" initial="SAW" numbers="SINE SAW 7=NOISE" title="Wave form">
        <choices name="Wave">
          <choice name="SINE"/>
          <choice name="SAW" was="RAMP" title="Saw"/>
          <choice name="NOISE" value="7"/>
          <choice name="OFF" value="-1"/>
        </choices>
      </field>
      <field name="steps" type="int32" list="true">
        <choices name="Wave">
          <choice name="SINE"/>
          <choice name="SAW" was="RAMP" title="Saw"/>
          <choice name="NOISE" value="7"/>
          <choice name="OFF" value="-1"/>
        </choices>
      </field>
      <field name="styles" type="uint8" length="3" read-only="true">
        <choices name="Style" flags="true">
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
        <field name="gain" type="float"/>
        <field name="pan" type="float"/>
      </field>
      <field name="labels" type="string" length="3"/>
    </class>
  </shape>
  <object id="2" shape="Synth">
    <name>lead</name>
    <wave>OFF</wave>
    <steps><item>NOISE</item><item>SINE</item><item>200</item><item>SAW</item></steps>
    <styles><item>LEGATO LOUD</item><item/><item>MUTED 4</item></styles>
    <code escaped="true">ab\x00\xffz</code>
    <level>-3.5</level>
    <matrix><row>1 0 -2.5</row><row>4 5 inf</row></matrix>
    <cells>
      <row><row><row>1 2</row><row>3 4</row></row></row>
      <row><row><row>5 6</row><row>7 -32768</row></row></row>
    </cells>
    <keys><row>true false</row><row>true true</row></keys>
    <labels><item>twice</item><item null="true"/><item>twice</item></labels>
    <inputs><item>null</item><item>3</item></inputs>
    <bands>
      <item><hertz>100</hertz><gain>0.5</gain><pan>-1</pan></item>
      <item><hertz>8000</hertz><gain>2</gain><pan>1</pan></item>
    </bands>
  </object>
  <object id="3" shape="Synth">
    <name>lead</name>
    <wave>NOISE</wave>
    <steps/><styles/><code>filled</code><level>0</level><matrix/><cells/><keys/><labels/><inputs/><bands/>
  </object>

  <!-- A later release gave it `mood` and each band a `q`. An earlier one then edited `points`, and kept the list. -->
  <shape label="Mixer">
    <class name="Unit" version="1">
      <module name="Specimens" vendor="example.org" version="1.5.0" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="name" type="string" initial="unit"/>
    </class>
    <class name="Mixer" version="1">
      <module name="Specimens" vendor="example.org" version="1.5.0" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="bands" type="struct" list="true" struct="Band">
        <field name="hertz" type="float" initial="440"/>
        <field name="gain" type="float"/>
        <field name="pan" type="float"/>
        <field name="q" type="double" initial="0.75"/>
      </field>
      <field name="points" type="struct" list="true" struct="Point">
        <field name="x" type="float"/>
        <field name="y" type="float"/>
      </field>
      <field name="mood" type="int8">
        <choices name="Mood">
          <choice name="CALM"/>
          <choice name="7"/>
        </choices>
      </field>
      <field name="points~1" type="struct" list="true" hidden="true" struct="Point">
        <field name="x" type="float"/>
        <field name="y" type="float"/>
        <field name="z" type="float"/>
      </field>
    </class>
  </shape>
  <object id="4" shape="Mixer">
    <name>desk</name>
    <bands>
      <item><hertz>50</hertz><gain>1</gain><pan>0</pan><q>1.5</q></item>
      <item><hertz>60</hertz><gain>3</gain><pan>0.5</pan><q>2.5</q></item>
    </bands>
    <points><item><x>1</x><y>2</y></item></points>
    <mood>07</mood>
    <field name="points~1"><item><x>3</x><y>4</y><z>5</z></item></field>
  </object>

  <!-- Its module is never installed, so it is a placeholder. -->
  <shape label="Reverb">
    <class name="Unit" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="name" type="string" initial="unit"/>
    </class>
    <class name="Effect" version="2" dropped="bypass" unsaved="latency">
      <module name="Effects" vendor="example.com" version="2.0-rc1">
        <import name="Maths" vendor="example.net" version="2.1.0" url="https://example.net/maths" tables="Fourier Geometry"/>
      </module>
      <field name="mix" type="float" unset="true"/>
    </class>
    <class name="Reverb" version="3" was="Echo">
      <module name="Effects" vendor="example.com" version="2.0-rc1">
        <import name="Maths" vendor="example.net" version="2.1.0" url="https://example.net/maths" tables="Fourier Geometry"/>
      </module>
      <field name="decay" type="double" version="1" behind="Effect@1"/>
      <field name="spring" type="bool" removed="true"/>
    </class>
    <field name="colour" owner="Painted" type="uint32" version="4"/>
  </shape>
  <object id="5" shape="Reverb">
    <name>hall</name><mix>0.5</mix><decay>1.25</decay><spring>true</spring><colour>4000000000</colour>
  </object>

  <!-- Two with the same bytes, one that is absent, and one that was found damaged. -->
  <shape label="Attachment">
    <class name="sheaf_attachment" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="name" type="string"/>
    </class>
  </shape>
  <object id="10" shape="Attachment"><name>kick.wav</name><attached-content>Ym9vbQ==</attached-content></object>
  <object id="11" shape="Attachment"><name>copy.wav</name><attached-content>Ym9vbQ==</attached-content></object>
  <object id="12" shape="Attachment">
    <name>gone.wav</name>
    <attached-checksum size="4" hash="5781379cfc6f3867e3b856fed11ded31" absent="true"/>
  </object>
  <object id="13" shape="Attachment">
    <name>torn.wav</name>
    <attached-checksum size="5" hash="9d190e4ffcc4b564e82b4fb1c535b13c" damaged="true"/>
    <attached-content>d2hhbGU=</attached-content>
  </object>

  <shape label="Link">
    <class name="sheaf_link" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="path" type="string"/>
      <field name="target" type="string"/>
    </class>
  </shape>
  <object id="20" shape="Link"><path>sounds/idle.wav</path><target null="true"/></object>
  <object id="21" shape="Link"><path>asset://wood</path><target null="true"/></object>
  <object id="22" shape="Link"><path>../rack.studio</path><target>7 Reverb,Echo my rack</target></object>
  <shape label="Requirement">
    <class name="sheaf_requirement" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="name" type="string"/>
      <field name="url" type="string"/>
    </class>
  </shape>
  <object id="23" shape="Requirement"><name>ladspa:valve</name><url>https://example.org/valve</url></object>

  <!-- The lost and found. -->
  <shape label="Array">
    <class name="sheaf_array" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="objects" type="ref" list="true"/>
    </class>
  </shape>
  <object id="18446744073709551615" shape="Array"><objects><item>30</item></objects></object>
  <object id="30" shape="Requirement"><name>found</name><url null="true"/></object>
</sheaf>
