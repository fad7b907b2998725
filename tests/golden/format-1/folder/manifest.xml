<?xml version="1.0" encoding="UTF-8"?>
<sheaf-manifest format="1">
  <shape count="2050">
    <class id="1" name="Bead" version="1">
      <module id="1" name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="size" type="uint16"/>
    </class>
  </shape>
  <shape count="1">
    <class id="2" name="Blank" version="1">
      <module ref="1"/>
    </class>
  </shape>
  <shape count="1">
    <class id="3" name="Thing" version="1">
      <module ref="1"/>
      <field name="name" type="string" was="title caption"/>
    </class>
    <class id="4" name="Box" version="1">
      <module ref="1"/>
      <field name="things" type="ref" list="true" target="Thing" target-module="Specimens" target-vendor="example.org"/>
    </class>
    <class id="5" name="Cabinet" version="3" was="Cupboard">
      <module ref="1"/>
      <field name="beads" type="ref" target="sheaf_array" target-module="Sheaf" target-vendor="sheaf"/>
      <field name="blank" type="ref"/>
      <field name="corner.x" type="float"/>
      <field name="corner.y" type="float"/>
      <field name="favourite" type="ref" weak="true" target="Thing" target-module="Specimens" target-vendor="example.org"/>
      <field name="forgotten" type="ref" weak="true" target="Thing" target-module="Specimens" target-vendor="example.org"/>
      <field name="index" type="ref" target="sheaf_dictionary" target-module="Sheaf" target-vendor="sheaf"/>
      <field name="itself" type="ref" target="Cabinet" target-module="Specimens" target-vendor="example.org"/>
      <field name="name" type="string"/>
      <field name="picture" type="ref" target="sheaf_attachment" target-module="Sheaf" target-vendor="sheaf"/>
      <field name="recent" type="ref" list="true" weak="true" target="Thing" target-module="Specimens" target-vendor="example.org"/>
      <field name="strokes" type="struct" list="true" struct="Stroke">
        <field name="about" type="ref" target="Thing" target-module="Specimens" target-vendor="example.org"/>
        <field name="label" type="string"/>
        <field name="near" type="ref" weak="true" target="Thing" target-module="Specimens" target-vendor="example.org"/>
        <field name="points" type="struct" list="true" struct="Point">
          <field name="x" type="float"/>
          <field name="y" type="float"/>
        </field>
        <field name="start.x" type="float"/>
        <field name="start.y" type="float"/>
      </field>
    </class>
  </shape>
  <shape count="7">
    <class ref="3"/>
    <class id="6" name="Row" version="1">
      <module ref="1"/>
      <field name="f32" type="float"/>
      <field name="f32_fixed" type="float" length="7"/>
      <field name="f32_list" type="float" list="true"/>
      <field name="f64" type="double"/>
      <field name="f64_fixed" type="double" length="7"/>
      <field name="f64_list" type="double" list="true"/>
      <field name="flag" type="bool"/>
      <field name="flag_fixed" type="bool" length="7"/>
      <field name="flag_list" type="bool" list="true"/>
      <field name="i16" type="int16"/>
      <field name="i16_fixed" type="int16" length="7"/>
      <field name="i16_list" type="int16" list="true"/>
      <field name="i32" type="int32"/>
      <field name="i32_fixed" type="int32" length="7"/>
      <field name="i32_list" type="int32" list="true"/>
      <field name="i64" type="int64"/>
      <field name="i64_fixed" type="int64" length="7"/>
      <field name="i64_list" type="int64" list="true"/>
      <field name="i8" type="int8"/>
      <field name="i8_fixed" type="int8" length="7"/>
      <field name="i8_list" type="int8" list="true"/>
      <field name="u16" type="uint16"/>
      <field name="u16_fixed" type="uint16" length="7"/>
      <field name="u16_list" type="uint16" list="true"/>
      <field name="u32" type="uint32"/>
      <field name="u32_fixed" type="uint32" length="7"/>
      <field name="u32_list" type="uint32" list="true"/>
      <field name="u64" type="uint64"/>
      <field name="u64_fixed" type="uint64" length="7"/>
      <field name="u64_list" type="uint64" list="true"/>
      <field name="u8" type="uint8"/>
      <field name="u8_fixed" type="uint8" length="7"/>
      <field name="u8_list" type="uint8" list="true"/>
      <field name="words" type="string" list="true"/>
    </class>
  </shape>
  <shape count="1">
    <class id="7" name="sheaf_array" version="1">
      <module id="2" name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="objects" type="ref" list="true"/>
    </class>
  </shape>
  <shape count="1">
    <class id="8" name="sheaf_attachment" version="1">
      <module ref="2"/>
      <field name="name" type="string"/>
    </class>
  </shape>
  <shape count="1">
    <class id="9" name="sheaf_dictionary" version="1">
      <module ref="2"/>
      <field name="entries" type="struct" list="true" struct="dictionary_entry">
        <field name="key" type="string"/>
        <field name="value" type="ref"/>
      </field>
    </class>
  </shape>
</sheaf-manifest>
