<?xml version="1.0" encoding="UTF-8"?>
<sheaf format="1" root="1">
  <shape label="Bead-8d4ca0bf">
    <class name="Bead" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="size" type="uint16"/>
    </class>
  </shape>
  <shape label="Blank-6c1453cd">
    <class name="Blank" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
    </class>
  </shape>
  <shape label="Cabinet-d420d692">
    <class name="Thing" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="name" type="string" was="title caption"/>
    </class>
    <class name="Box" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="things" type="ref" list="true" target="Thing" target-module="Specimens" target-vendor="example.org"/>
    </class>
    <class name="Cabinet" version="3" was="Cupboard">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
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
  <shape label="Row-8ebdeb5e">
    <class name="Thing" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
      <field name="name" type="string" was="title caption"/>
    </class>
    <class name="Row" version="1">
      <module name="Specimens" vendor="example.org" version="1.2.3" url="https://example.org/?a=1&amp;b=&lt;2&gt;" host="true"/>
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
  <shape label="sheaf_array-56a4ddfb">
    <class name="sheaf_array" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="objects" type="ref" list="true"/>
    </class>
  </shape>
  <shape label="sheaf_attachment-c38de92e">
    <class name="sheaf_attachment" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="name" type="string"/>
    </class>
  </shape>
  <shape label="sheaf_dictionary-96671c3a">
    <class name="sheaf_dictionary" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="entries" type="struct" list="true" struct="dictionary_entry">
        <field name="key" type="string"/>
        <field name="value" type="ref"/>
      </field>
    </class>
  </shape>
  <object id="1"
          shape="Cabinet-d420d692">
    <!-- fields of 1 -->
    <field name="name" owner="Thing">inherited</field>
    <things>
      <item>3</item>
      <item>4</item>
      <item>5</item>
      <item>6</item>
      <item>7</item>
      <item>8</item>
      <item>9</item>
      <item>null</item>
      <item>3</item>
    </things>
    <beads>12</beads>
    <blank>18364758544493064720</blank>
    <corner.x>1.5</corner.x>
    <corner.y>-2.25</corner.y>
    <favourite>4</favourite>
    <forgotten>null</forgotten>
    <index>11</index>
    <itself>1</itself>
    <name>own</name>
    <picture>10</picture>
    <recent>
      <item>null</item>
      <item>1</item>
    </recent>
    <strokes>
      <item>
        <about>3</about>
        <label>curve</label>
        <near>4</near>
        <points>
          <item>
            <x>5</x>
            <y>6</y>
          </item>
          <item>
            <x>7</x>
            <y>8</y>
          </item>
        </points>
        <start.x>3</start.x>
        <start.y>4</start.y>
      </item>
      <item>
        <about>null</about>
        <label null="true"/>
        <near>null</near>
        <points>
        </points>
        <start.x>0</start.x>
        <start.y>0</start.y>
      </item>
    </strokes>
  </object>
  <object id="3"
          shape="Row-8ebdeb5e">
    <!-- fields of 3 -->
    <name null="true"/>
    <f32>-0</f32>
    <f32_fixed>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f32_fixed>
    <f32_list>
    </f32_list>
    <f64>-0</f64>
    <f64_fixed>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f64_fixed>
    <f64_list>
    </f64_list>
    <flag>true</flag>
    <flag_fixed>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
      <item>false</item>
      <item>true</item>
    </flag_fixed>
    <flag_list>
    </flag_list>
    <i16>-32768</i16>
    <i16_fixed>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>258</item>
      <item>-1000</item>
    </i16_fixed>
    <i16_list>
    </i16_list>
    <i32>-2147483648</i32>
    <i32_fixed>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>16909060</item>
      <item>-100000</item>
    </i32_fixed>
    <i32_list>
    </i32_list>
    <i64>-9223372036854775808</i64>
    <i64_fixed>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>72623859790382856</item>
      <item>-9007199254740993</item>
    </i64_fixed>
    <i64_list>
    </i64_list>
    <i8>-128</i8>
    <i8_fixed>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>2</item>
      <item>-100</item>
    </i8_fixed>
    <i8_list>
    </i8_list>
    <u16>0</u16>
    <u16_fixed>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
      <item>256</item>
      <item>50000</item>
    </u16_fixed>
    <u16_list>
    </u16_list>
    <u32>0</u32>
    <u32_fixed>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
      <item>65536</item>
      <item>4000000000</item>
    </u32_fixed>
    <u32_list>
    </u32_list>
    <u64>0</u64>
    <u64_fixed>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
      <item>4294967296</item>
      <item>9007199254740992</item>
    </u64_fixed>
    <u64_list>
    </u64_list>
    <u8>0</u8>
    <u8_fixed>
      <item>0</item>
      <item>255</item>
      <item>128</item>
      <item>1</item>
      <item>10</item>
      <item>60</item>
      <item>200</item>
    </u8_fixed>
    <u8_list>
    </u8_list>
    <words>
    </words>
  </object>
  <object id="4"
          shape="Row-8ebdeb5e">
    <!-- fields of 4 -->
    <name></name>
    <f32>1e-45</f32>
    <f32_fixed>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f32_fixed>
    <f32_list>
      <item>-0</item>
    </f32_list>
    <f64>5e-324</f64>
    <f64_fixed>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f64_fixed>
    <f64_list>
      <item>-0</item>
    </f64_list>
    <flag>false</flag>
    <flag_fixed>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
      <item>false</item>
      <item>true</item>
    </flag_fixed>
    <flag_list>
      <item>true</item>
    </flag_list>
    <i16>32767</i16>
    <i16_fixed>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>258</item>
      <item>-1000</item>
    </i16_fixed>
    <i16_list>
      <item>-32768</item>
    </i16_list>
    <i32>2147483647</i32>
    <i32_fixed>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>16909060</item>
      <item>-100000</item>
    </i32_fixed>
    <i32_list>
      <item>-2147483648</item>
    </i32_list>
    <i64>9223372036854775807</i64>
    <i64_fixed>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>72623859790382856</item>
      <item>-9007199254740993</item>
    </i64_fixed>
    <i64_list>
      <item>-9223372036854775808</item>
    </i64_list>
    <i8>127</i8>
    <i8_fixed>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>2</item>
      <item>-100</item>
    </i8_fixed>
    <i8_list>
      <item>-128</item>
    </i8_list>
    <u16>65535</u16>
    <u16_fixed>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
      <item>256</item>
      <item>50000</item>
    </u16_fixed>
    <u16_list>
      <item>0</item>
    </u16_list>
    <u32>4294967295</u32>
    <u32_fixed>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
      <item>65536</item>
      <item>4000000000</item>
    </u32_fixed>
    <u32_list>
      <item>0</item>
    </u32_list>
    <u64>18446744073709551615</u64>
    <u64_fixed>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
      <item>4294967296</item>
      <item>9007199254740992</item>
    </u64_fixed>
    <u64_list>
      <item>0</item>
    </u64_list>
    <u8>255</u8>
    <u8_fixed>
      <item>0</item>
      <item>255</item>
      <item>128</item>
      <item>1</item>
      <item>10</item>
      <item>60</item>
      <item>200</item>
    </u8_fixed>
    <u8_list>
      AA==
    </u8_list>
    <words>
      <item null="true"/>
    </words>
  </object>
  <object id="5"
          shape="Row-8ebdeb5e">
    <!-- fields of 5 -->
    <name>&lt;a b="c"&gt;&amp;amp; ]]&gt; 'd' \x41</name>
    <f32>3.4028235e38</f32>
    <f32_fixed>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f32_fixed>
    <f32_list>
      <item>-0</item>
      <item>1e-45</item>
    </f32_list>
    <f64>1.7976931348623157e308</f64>
    <f64_fixed>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f64_fixed>
    <f64_list>
      <item>-0</item>
      <item>5e-324</item>
    </f64_list>
    <flag>true</flag>
    <flag_fixed>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
      <item>false</item>
      <item>true</item>
    </flag_fixed>
    <flag_list>
      <item>true</item>
      <item>false</item>
    </flag_list>
    <i16>-1</i16>
    <i16_fixed>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>258</item>
      <item>-1000</item>
    </i16_fixed>
    <i16_list>
      <item>-32768</item>
      <item>32767</item>
    </i16_list>
    <i32>-1</i32>
    <i32_fixed>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>16909060</item>
      <item>-100000</item>
    </i32_fixed>
    <i32_list>
      <item>-2147483648</item>
      <item>2147483647</item>
    </i32_list>
    <i64>-1</i64>
    <i64_fixed>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>72623859790382856</item>
      <item>-9007199254740993</item>
    </i64_fixed>
    <i64_list>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
    </i64_list>
    <i8>-1</i8>
    <i8_fixed>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>2</item>
      <item>-100</item>
    </i8_fixed>
    <i8_list>
      <item>-128</item>
      <item>127</item>
    </i8_list>
    <u16>32768</u16>
    <u16_fixed>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
      <item>256</item>
      <item>50000</item>
    </u16_fixed>
    <u16_list>
      <item>0</item>
      <item>65535</item>
    </u16_list>
    <u32>2147483648</u32>
    <u32_fixed>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
      <item>65536</item>
      <item>4000000000</item>
    </u32_fixed>
    <u32_list>
      <item>0</item>
      <item>4294967295</item>
    </u32_list>
    <u64>9223372036854775808</u64>
    <u64_fixed>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
      <item>4294967296</item>
      <item>9007199254740992</item>
    </u64_fixed>
    <u64_list>
      <item>0</item>
      <item>18446744073709551615</item>
    </u64_list>
    <u8>128</u8>
    <u8_fixed>
      <item>0</item>
      <item>255</item>
      <item>128</item>
      <item>1</item>
      <item>10</item>
      <item>60</item>
      <item>200</item>
    </u8_fixed>
    <u8_list>
      AP8=
    </u8_list>
    <words>
      <item null="true"/>
      <item></item>
    </words>
  </object>
  <object id="6"
          shape="Row-8ebdeb5e">
    <!-- fields of 6 -->
    <name escaped="true">\x20two\r\nlines\n\t</name>
    <f32>-inf</f32>
    <f32_fixed>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f32_fixed>
    <f32_list>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
    </f32_list>
    <f64>-inf</f64>
    <f64_fixed>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f64_fixed>
    <f64_list>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
    </f64_list>
    <flag>true</flag>
    <flag_fixed>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
      <item>false</item>
      <item>true</item>
    </flag_fixed>
    <flag_list>
      <item>true</item>
      <item>false</item>
      <item>true</item>
    </flag_list>
    <i16>0</i16>
    <i16_fixed>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>258</item>
      <item>-1000</item>
    </i16_fixed>
    <i16_list>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
    </i16_list>
    <i32>0</i32>
    <i32_fixed>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>16909060</item>
      <item>-100000</item>
    </i32_fixed>
    <i32_list>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
    </i32_list>
    <i64>0</i64>
    <i64_fixed>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>72623859790382856</item>
      <item>-9007199254740993</item>
    </i64_fixed>
    <i64_list>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
    </i64_list>
    <i8>0</i8>
    <i8_fixed>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>2</item>
      <item>-100</item>
    </i8_fixed>
    <i8_list>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
    </i8_list>
    <u16>1</u16>
    <u16_fixed>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
      <item>256</item>
      <item>50000</item>
    </u16_fixed>
    <u16_list>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
    </u16_list>
    <u32>1</u32>
    <u32_fixed>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
      <item>65536</item>
      <item>4000000000</item>
    </u32_fixed>
    <u32_list>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
    </u32_list>
    <u64>1</u64>
    <u64_fixed>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
      <item>4294967296</item>
      <item>9007199254740992</item>
    </u64_fixed>
    <u64_list>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
    </u64_list>
    <u8>1</u8>
    <u8_fixed>
      <item>0</item>
      <item>255</item>
      <item>128</item>
      <item>1</item>
      <item>10</item>
      <item>60</item>
      <item>200</item>
    </u8_fixed>
    <u8_list>
      AP+A
    </u8_list>
    <words>
      <item null="true"/>
      <item></item>
      <item>&lt;a b="c"&gt;&amp;amp; ]]&gt; 'd' \x41</item>
    </words>
  </object>
  <object id="7"
          shape="Row-8ebdeb5e">
    <!-- fields of 7 -->
    <name escaped="true">\x01\x7f\xff\xc0\x80 \xef\xbf\xbe</name>
    <f32>nan(0x400123)</f32>
    <f32_fixed>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f32_fixed>
    <f32_list>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
    </f32_list>
    <f64>nan(0x8000000000123)</f64>
    <f64_fixed>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f64_fixed>
    <f64_list>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
    </f64_list>
    <flag>false</flag>
    <flag_fixed>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
      <item>false</item>
      <item>true</item>
    </flag_fixed>
    <flag_list>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
    </flag_list>
    <i16>1</i16>
    <i16_fixed>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>258</item>
      <item>-1000</item>
    </i16_fixed>
    <i16_list>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
    </i16_list>
    <i32>1</i32>
    <i32_fixed>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>16909060</item>
      <item>-100000</item>
    </i32_fixed>
    <i32_list>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
    </i32_list>
    <i64>1</i64>
    <i64_fixed>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>72623859790382856</item>
      <item>-9007199254740993</item>
    </i64_fixed>
    <i64_list>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
    </i64_list>
    <i8>1</i8>
    <i8_fixed>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>2</item>
      <item>-100</item>
    </i8_fixed>
    <i8_list>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
    </i8_list>
    <u16>255</u16>
    <u16_fixed>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
      <item>256</item>
      <item>50000</item>
    </u16_fixed>
    <u16_list>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
    </u16_list>
    <u32>65535</u32>
    <u32_fixed>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
      <item>65536</item>
      <item>4000000000</item>
    </u32_fixed>
    <u32_list>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
    </u32_list>
    <u64>4294967295</u64>
    <u64_fixed>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
      <item>4294967296</item>
      <item>9007199254740992</item>
    </u64_fixed>
    <u64_list>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
    </u64_list>
    <u8>10</u8>
    <u8_fixed>
      <item>0</item>
      <item>255</item>
      <item>128</item>
      <item>1</item>
      <item>10</item>
      <item>60</item>
      <item>200</item>
    </u8_fixed>
    <u8_list>
      AP+AAQ==
    </u8_list>
    <words>
      <item null="true"/>
      <item></item>
      <item>&lt;a b="c"&gt;&amp;amp; ]]&gt; 'd' \x41</item>
      <item escaped="true">\x20two\r\nlines\n\t</item>
    </words>
  </object>
  <object id="8"
          shape="Row-8ebdeb5e">
    <!-- fields of 8 -->
    <name>naïve 束 🌾</name>
    <f32>-nan(0x1)</f32>
    <f32_fixed>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f32_fixed>
    <f32_list>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
    </f32_list>
    <f64>-nan(0x1)</f64>
    <f64_fixed>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f64_fixed>
    <f64_list>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
    </f64_list>
    <flag>false</flag>
    <flag_fixed>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
      <item>false</item>
      <item>true</item>
    </flag_fixed>
    <flag_list>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
    </flag_list>
    <i16>258</i16>
    <i16_fixed>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>258</item>
      <item>-1000</item>
    </i16_fixed>
    <i16_list>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
    </i16_list>
    <i32>16909060</i32>
    <i32_fixed>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>16909060</item>
      <item>-100000</item>
    </i32_fixed>
    <i32_list>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
    </i32_list>
    <i64>72623859790382856</i64>
    <i64_fixed>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>72623859790382856</item>
      <item>-9007199254740993</item>
    </i64_fixed>
    <i64_list>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
    </i64_list>
    <i8>2</i8>
    <i8_fixed>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>2</item>
      <item>-100</item>
    </i8_fixed>
    <i8_list>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
    </i8_list>
    <u16>256</u16>
    <u16_fixed>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
      <item>256</item>
      <item>50000</item>
    </u16_fixed>
    <u16_list>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
    </u16_list>
    <u32>65536</u32>
    <u32_fixed>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
      <item>65536</item>
      <item>4000000000</item>
    </u32_fixed>
    <u32_list>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
    </u32_list>
    <u64>4294967296</u64>
    <u64_fixed>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
      <item>4294967296</item>
      <item>9007199254740992</item>
    </u64_fixed>
    <u64_list>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
    </u64_list>
    <u8>60</u8>
    <u8_fixed>
      <item>0</item>
      <item>255</item>
      <item>128</item>
      <item>1</item>
      <item>10</item>
      <item>60</item>
      <item>200</item>
    </u8_fixed>
    <u8_list>
      AP+AAQo=
    </u8_list>
    <words>
      <item null="true"/>
      <item></item>
      <item>&lt;a b="c"&gt;&amp;amp; ]]&gt; 'd' \x41</item>
      <item escaped="true">\x20two\r\nlines\n\t</item>
      <item escaped="true">\x01\x7f\xff\xc0\x80 \xef\xbf\xbe</item>
    </words>
  </object>
  <object id="9"
          shape="Row-8ebdeb5e">
    <!-- fields of 9 -->
    <name>null</name>
    <f32>0.1</f32>
    <f32_fixed>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f32_fixed>
    <f32_list>
      <item>-0</item>
      <item>1e-45</item>
      <item>3.4028235e38</item>
      <item>-inf</item>
      <item>nan(0x400123)</item>
      <item>-nan(0x1)</item>
    </f32_list>
    <f64>0.1</f64>
    <f64_fixed>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
      <item>-nan(0x1)</item>
      <item>0.1</item>
    </f64_fixed>
    <f64_list>
      <item>-0</item>
      <item>5e-324</item>
      <item>1.7976931348623157e308</item>
      <item>-inf</item>
      <item>nan(0x8000000000123)</item>
      <item>-nan(0x1)</item>
    </f64_list>
    <flag>true</flag>
    <flag_fixed>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
      <item>false</item>
      <item>true</item>
    </flag_fixed>
    <flag_list>
      <item>true</item>
      <item>false</item>
      <item>true</item>
      <item>true</item>
      <item>false</item>
      <item>false</item>
    </flag_list>
    <i16>-1000</i16>
    <i16_fixed>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>258</item>
      <item>-1000</item>
    </i16_fixed>
    <i16_list>
      <item>-32768</item>
      <item>32767</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>258</item>
    </i16_list>
    <i32>-100000</i32>
    <i32_fixed>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>16909060</item>
      <item>-100000</item>
    </i32_fixed>
    <i32_list>
      <item>-2147483648</item>
      <item>2147483647</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>16909060</item>
    </i32_list>
    <i64>-9007199254740993</i64>
    <i64_fixed>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>72623859790382856</item>
      <item>-9007199254740993</item>
    </i64_fixed>
    <i64_list>
      <item>-9223372036854775808</item>
      <item>9223372036854775807</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>72623859790382856</item>
    </i64_list>
    <i8>-100</i8>
    <i8_fixed>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>2</item>
      <item>-100</item>
    </i8_fixed>
    <i8_list>
      <item>-128</item>
      <item>127</item>
      <item>-1</item>
      <item>0</item>
      <item>1</item>
      <item>2</item>
    </i8_list>
    <u16>50000</u16>
    <u16_fixed>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
      <item>256</item>
      <item>50000</item>
    </u16_fixed>
    <u16_list>
      <item>0</item>
      <item>65535</item>
      <item>32768</item>
      <item>1</item>
      <item>255</item>
      <item>256</item>
    </u16_list>
    <u32>4000000000</u32>
    <u32_fixed>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
      <item>65536</item>
      <item>4000000000</item>
    </u32_fixed>
    <u32_list>
      <item>0</item>
      <item>4294967295</item>
      <item>2147483648</item>
      <item>1</item>
      <item>65535</item>
      <item>65536</item>
    </u32_list>
    <u64>9007199254740992</u64>
    <u64_fixed>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
      <item>4294967296</item>
      <item>9007199254740992</item>
    </u64_fixed>
    <u64_list>
      <item>0</item>
      <item>18446744073709551615</item>
      <item>9223372036854775808</item>
      <item>1</item>
      <item>4294967295</item>
      <item>4294967296</item>
    </u64_list>
    <u8>200</u8>
    <u8_fixed>
      <item>0</item>
      <item>255</item>
      <item>128</item>
      <item>1</item>
      <item>10</item>
      <item>60</item>
      <item>200</item>
    </u8_fixed>
    <u8_list>
      AP+AAQo8
    </u8_list>
    <words>
      <item null="true"/>
      <item></item>
      <item>&lt;a b="c"&gt;&amp;amp; ]]&gt; 'd' \x41</item>
      <item escaped="true">\x20two\r\nlines\n\t</item>
      <item escaped="true">\x01\x7f\xff\xc0\x80 \xef\xbf\xbe</item>
      <item>naïve 束 🌾</item>
    </words>
  </object>
  <object id="10"
          shape="sheaf_attachment-c38de92e">
    <!-- fields of 10 -->
    <name>a/b:picture?.bin</name>
  </object>
  <object id="11"
          shape="sheaf_dictionary-96671c3a">
    <!-- fields of 11 -->
    <entries>
      <item>
        <key>root</key>
        <value>1</value>
      </item>
      <item>
        <key></key>
        <value>10</value>
      </item>
    </entries>
  </object>
  <object id="12"
          shape="sheaf_array-56a4ddfb">
    <!-- fields of 12 -->
    <objects>
      <item>13</item>
      <item>14</item>
      <item>15</item>
      <item>16</item>
      <item>17</item>
      <item>18</item>
      <item>19</item>
      <item>20</item>
      <item>21</item>
      <item>22</item>
      <item>23</item>
      <item>24</item>
      <item>25</item>
      <item>26</item>
      <item>27</item>
      <item>28</item>
      <item>29</item>
      <item>30</item>
      <item>31</item>
      <item>32</item>
      <item>33</item>
      <item>34</item>
      <item>35</item>
      <item>36</item>
      <item>37</item>
      <item>38</item>
      <item>39</item>
      <item>40</item>
      <item>41</item>
      <item>42</item>
      <item>43</item>
      <item>44</item>
      <item>45</item>
      <item>46</item>
      <item>47</item>
      <item>48</item>
      <item>49</item>
      <item>50</item>
      <item>51</item>
      <item>52</item>
      <item>53</item>
      <item>54</item>
      <item>55</item>
      <item>56</item>
      <item>57</item>
      <item>58</item>
      <item>59</item>
      <item>60</item>
      <item>61</item>
      <item>62</item>
      <item>63</item>
      <item>64</item>
      <item>65</item>
      <item>66</item>
      <item>67</item>
      <item>68</item>
      <item>69</item>
      <item>70</item>
      <item>71</item>
      <item>72</item>
      <item>73</item>
      <item>74</item>
      <item>75</item>
      <item>76</item>
      <item>77</item>
      <item>78</item>
      <item>79</item>
      <item>80</item>
      <item>81</item>
      <item>82</item>
      <item>83</item>
      <item>84</item>
      <item>85</item>
      <item>86</item>
      <item>87</item>
      <item>88</item>
      <item>89</item>
      <item>90</item>
      <item>91</item>
      <item>92</item>
      <item>93</item>
      <item>94</item>
      <item>95</item>
      <item>96</item>
      <item>97</item>
      <item>98</item>
      <item>99</item>
      <item>100</item>
      <item>101</item>
      <item>102</item>
      <item>103</item>
      <item>104</item>
      <item>105</item>
      <item>106</item>
      <item>107</item>
      <item>108</item>
      <item>109</item>
      <item>110</item>
      <item>111</item>
      <item>112</item>
      <item>113</item>
      <item>114</item>
      <item>115</item>
      <item>116</item>
      <item>117</item>
      <item>118</item>
      <item>119</item>
      <item>120</item>
      <item>121</item>
      <item>122</item>
      <item>123</item>
      <item>124</item>
      <item>125</item>
      <item>126</item>
      <item>127</item>
      <item>128</item>
      <item>129</item>
      <item>130</item>
      <item>131</item>
      <item>132</item>
      <item>133</item>
      <item>134</item>
      <item>135</item>
      <item>136</item>
      <item>137</item>
      <item>138</item>
      <item>139</item>
      <item>140</item>
      <item>141</item>
      <item>142</item>
      <item>143</item>
      <item>144</item>
      <item>145</item>
      <item>146</item>
      <item>147</item>
      <item>148</item>
      <item>149</item>
      <item>150</item>
      <item>151</item>
      <item>152</item>
      <item>153</item>
      <item>154</item>
      <item>155</item>
      <item>156</item>
      <item>157</item>
      <item>158</item>
      <item>159</item>
      <item>160</item>
      <item>161</item>
      <item>162</item>
      <item>163</item>
      <item>164</item>
      <item>165</item>
      <item>166</item>
      <item>167</item>
      <item>168</item>
      <item>169</item>
      <item>170</item>
      <item>171</item>
      <item>172</item>
      <item>173</item>
      <item>174</item>
      <item>175</item>
      <item>176</item>
      <item>177</item>
      <item>178</item>
      <item>179</item>
      <item>180</item>
      <item>181</item>
      <item>182</item>
      <item>183</item>
      <item>184</item>
      <item>185</item>
      <item>186</item>
      <item>187</item>
      <item>188</item>
      <item>189</item>
      <item>190</item>
      <item>191</item>
      <item>192</item>
      <item>193</item>
      <item>194</item>
      <item>195</item>
      <item>196</item>
      <item>197</item>
      <item>198</item>
      <item>199</item>
      <item>200</item>
      <item>201</item>
      <item>202</item>
      <item>203</item>
      <item>204</item>
      <item>205</item>
      <item>206</item>
      <item>207</item>
      <item>208</item>
      <item>209</item>
      <item>210</item>
      <item>211</item>
      <item>212</item>
      <item>213</item>
      <item>214</item>
      <item>215</item>
      <item>216</item>
      <item>217</item>
      <item>218</item>
      <item>219</item>
      <item>220</item>
      <item>221</item>
      <item>222</item>
      <item>223</item>
      <item>224</item>
      <item>225</item>
      <item>226</item>
      <item>227</item>
      <item>228</item>
      <item>229</item>
      <item>230</item>
      <item>231</item>
      <item>232</item>
      <item>233</item>
      <item>234</item>
      <item>235</item>
      <item>236</item>
      <item>237</item>
      <item>238</item>
      <item>239</item>
      <item>240</item>
      <item>241</item>
      <item>242</item>
      <item>243</item>
      <item>244</item>
      <item>245</item>
      <item>246</item>
      <item>247</item>
      <item>248</item>
      <item>249</item>
      <item>250</item>
      <item>251</item>
      <item>252</item>
      <item>253</item>
      <item>254</item>
      <item>255</item>
      <item>256</item>
      <item>257</item>
      <item>258</item>
      <item>259</item>
      <item>260</item>
      <item>261</item>
      <item>262</item>
      <item>263</item>
      <item>264</item>
      <item>265</item>
      <item>266</item>
      <item>267</item>
      <item>268</item>
      <item>269</item>
      <item>270</item>
      <item>271</item>
      <item>272</item>
      <item>273</item>
      <item>274</item>
      <item>275</item>
      <item>276</item>
      <item>277</item>
      <item>278</item>
      <item>279</item>
      <item>280</item>
      <item>281</item>
      <item>282</item>
      <item>283</item>
      <item>284</item>
      <item>285</item>
      <item>286</item>
      <item>287</item>
      <item>288</item>
      <item>289</item>
      <item>290</item>
      <item>291</item>
      <item>292</item>
      <item>293</item>
      <item>294</item>
      <item>295</item>
      <item>296</item>
      <item>297</item>
      <item>298</item>
      <item>299</item>
      <item>300</item>
      <item>301</item>
      <item>302</item>
      <item>303</item>
      <item>304</item>
      <item>305</item>
      <item>306</item>
      <item>307</item>
      <item>308</item>
      <item>309</item>
      <item>310</item>
      <item>311</item>
      <item>312</item>
      <item>313</item>
      <item>314</item>
      <item>315</item>
      <item>316</item>
      <item>317</item>
      <item>318</item>
      <item>319</item>
      <item>320</item>
      <item>321</item>
      <item>322</item>
      <item>323</item>
      <item>324</item>
      <item>325</item>
      <item>326</item>
      <item>327</item>
      <item>328</item>
      <item>329</item>
      <item>330</item>
      <item>331</item>
      <item>332</item>
      <item>333</item>
      <item>334</item>
      <item>335</item>
      <item>336</item>
      <item>337</item>
      <item>338</item>
      <item>339</item>
      <item>340</item>
      <item>341</item>
      <item>342</item>
      <item>343</item>
      <item>344</item>
      <item>345</item>
      <item>346</item>
      <item>347</item>
      <item>348</item>
      <item>349</item>
      <item>350</item>
      <item>351</item>
      <item>352</item>
      <item>353</item>
      <item>354</item>
      <item>355</item>
      <item>356</item>
      <item>357</item>
      <item>358</item>
      <item>359</item>
      <item>360</item>
      <item>361</item>
      <item>362</item>
      <item>363</item>
      <item>364</item>
      <item>365</item>
      <item>366</item>
      <item>367</item>
      <item>368</item>
      <item>369</item>
      <item>370</item>
      <item>371</item>
      <item>372</item>
      <item>373</item>
      <item>374</item>
      <item>375</item>
      <item>376</item>
      <item>377</item>
      <item>378</item>
      <item>379</item>
      <item>380</item>
      <item>381</item>
      <item>382</item>
      <item>383</item>
      <item>384</item>
      <item>385</item>
      <item>386</item>
      <item>387</item>
      <item>388</item>
      <item>389</item>
      <item>390</item>
      <item>391</item>
      <item>392</item>
      <item>393</item>
      <item>394</item>
      <item>395</item>
      <item>396</item>
      <item>397</item>
      <item>398</item>
      <item>399</item>
      <item>400</item>
      <item>401</item>
      <item>402</item>
      <item>403</item>
      <item>404</item>
      <item>405</item>
      <item>406</item>
      <item>407</item>
      <item>408</item>
      <item>409</item>
      <item>410</item>
      <item>411</item>
      <item>412</item>
      <item>413</item>
      <item>414</item>
      <item>415</item>
      <item>416</item>
      <item>417</item>
      <item>418</item>
      <item>419</item>
      <item>420</item>
      <item>421</item>
      <item>422</item>
      <item>423</item>
      <item>424</item>
      <item>425</item>
      <item>426</item>
      <item>427</item>
      <item>428</item>
      <item>429</item>
      <item>430</item>
      <item>431</item>
      <item>432</item>
      <item>433</item>
      <item>434</item>
      <item>435</item>
      <item>436</item>
      <item>437</item>
      <item>438</item>
      <item>439</item>
      <item>440</item>
      <item>441</item>
      <item>442</item>
      <item>443</item>
      <item>444</item>
      <item>445</item>
      <item>446</item>
      <item>447</item>
      <item>448</item>
      <item>449</item>
      <item>450</item>
      <item>451</item>
      <item>452</item>
      <item>453</item>
      <item>454</item>
      <item>455</item>
      <item>456</item>
      <item>457</item>
      <item>458</item>
      <item>459</item>
      <item>460</item>
      <item>461</item>
      <item>462</item>
      <item>463</item>
      <item>464</item>
      <item>465</item>
      <item>466</item>
      <item>467</item>
      <item>468</item>
      <item>469</item>
      <item>470</item>
      <item>471</item>
      <item>472</item>
      <item>473</item>
      <item>474</item>
      <item>475</item>
      <item>476</item>
      <item>477</item>
      <item>478</item>
      <item>479</item>
      <item>480</item>
      <item>481</item>
      <item>482</item>
      <item>483</item>
      <item>484</item>
      <item>485</item>
      <item>486</item>
      <item>487</item>
      <item>488</item>
      <item>489</item>
      <item>490</item>
      <item>491</item>
      <item>492</item>
      <item>493</item>
      <item>494</item>
      <item>495</item>
      <item>496</item>
      <item>497</item>
      <item>498</item>
      <item>499</item>
      <item>500</item>
      <item>501</item>
      <item>502</item>
      <item>503</item>
      <item>504</item>
      <item>505</item>
      <item>506</item>
      <item>507</item>
      <item>508</item>
      <item>509</item>
      <item>510</item>
      <item>511</item>
      <item>512</item>
      <item>513</item>
      <item>514</item>
      <item>515</item>
      <item>516</item>
      <item>517</item>
      <item>518</item>
      <item>519</item>
      <item>520</item>
      <item>521</item>
      <item>522</item>
      <item>523</item>
      <item>524</item>
      <item>525</item>
      <item>526</item>
      <item>527</item>
      <item>528</item>
      <item>529</item>
      <item>530</item>
      <item>531</item>
      <item>532</item>
      <item>533</item>
      <item>534</item>
      <item>535</item>
      <item>536</item>
      <item>537</item>
      <item>538</item>
      <item>539</item>
      <item>540</item>
      <item>541</item>
      <item>542</item>
      <item>543</item>
      <item>544</item>
      <item>545</item>
      <item>546</item>
      <item>547</item>
      <item>548</item>
      <item>549</item>
      <item>550</item>
      <item>551</item>
      <item>552</item>
      <item>553</item>
      <item>554</item>
      <item>555</item>
      <item>556</item>
      <item>557</item>
      <item>558</item>
      <item>559</item>
      <item>560</item>
      <item>561</item>
      <item>562</item>
      <item>563</item>
      <item>564</item>
      <item>565</item>
      <item>566</item>
      <item>567</item>
      <item>568</item>
      <item>569</item>
      <item>570</item>
      <item>571</item>
      <item>572</item>
      <item>573</item>
      <item>574</item>
      <item>575</item>
      <item>576</item>
      <item>577</item>
      <item>578</item>
      <item>579</item>
      <item>580</item>
      <item>581</item>
      <item>582</item>
      <item>583</item>
      <item>584</item>
      <item>585</item>
      <item>586</item>
      <item>587</item>
      <item>588</item>
      <item>589</item>
      <item>590</item>
      <item>591</item>
      <item>592</item>
      <item>593</item>
      <item>594</item>
      <item>595</item>
      <item>596</item>
      <item>597</item>
      <item>598</item>
      <item>599</item>
      <item>600</item>
      <item>601</item>
      <item>602</item>
      <item>603</item>
      <item>604</item>
      <item>605</item>
      <item>606</item>
      <item>607</item>
      <item>608</item>
      <item>609</item>
      <item>610</item>
      <item>611</item>
      <item>612</item>
      <item>613</item>
      <item>614</item>
      <item>615</item>
      <item>616</item>
      <item>617</item>
      <item>618</item>
      <item>619</item>
      <item>620</item>
      <item>621</item>
      <item>622</item>
      <item>623</item>
      <item>624</item>
      <item>625</item>
      <item>626</item>
      <item>627</item>
      <item>628</item>
      <item>629</item>
      <item>630</item>
      <item>631</item>
      <item>632</item>
      <item>633</item>
      <item>634</item>
      <item>635</item>
      <item>636</item>
      <item>637</item>
      <item>638</item>
      <item>639</item>
      <item>640</item>
      <item>641</item>
      <item>642</item>
      <item>643</item>
      <item>644</item>
      <item>645</item>
      <item>646</item>
      <item>647</item>
      <item>648</item>
      <item>649</item>
      <item>650</item>
      <item>651</item>
      <item>652</item>
      <item>653</item>
      <item>654</item>
      <item>655</item>
      <item>656</item>
      <item>657</item>
      <item>658</item>
      <item>659</item>
      <item>660</item>
      <item>661</item>
      <item>662</item>
      <item>663</item>
      <item>664</item>
      <item>665</item>
      <item>666</item>
      <item>667</item>
      <item>668</item>
      <item>669</item>
      <item>670</item>
      <item>671</item>
      <item>672</item>
      <item>673</item>
      <item>674</item>
      <item>675</item>
      <item>676</item>
      <item>677</item>
      <item>678</item>
      <item>679</item>
      <item>680</item>
      <item>681</item>
      <item>682</item>
      <item>683</item>
      <item>684</item>
      <item>685</item>
      <item>686</item>
      <item>687</item>
      <item>688</item>
      <item>689</item>
      <item>690</item>
      <item>691</item>
      <item>692</item>
      <item>693</item>
      <item>694</item>
      <item>695</item>
      <item>696</item>
      <item>697</item>
      <item>698</item>
      <item>699</item>
      <item>700</item>
      <item>701</item>
      <item>702</item>
      <item>703</item>
      <item>704</item>
      <item>705</item>
      <item>706</item>
      <item>707</item>
      <item>708</item>
      <item>709</item>
      <item>710</item>
      <item>711</item>
      <item>712</item>
      <item>713</item>
      <item>714</item>
      <item>715</item>
      <item>716</item>
      <item>717</item>
      <item>718</item>
      <item>719</item>
      <item>720</item>
      <item>721</item>
      <item>722</item>
      <item>723</item>
      <item>724</item>
      <item>725</item>
      <item>726</item>
      <item>727</item>
      <item>728</item>
      <item>729</item>
      <item>730</item>
      <item>731</item>
      <item>732</item>
      <item>733</item>
      <item>734</item>
      <item>735</item>
      <item>736</item>
      <item>737</item>
      <item>738</item>
      <item>739</item>
      <item>740</item>
      <item>741</item>
      <item>742</item>
      <item>743</item>
      <item>744</item>
      <item>745</item>
      <item>746</item>
      <item>747</item>
      <item>748</item>
      <item>749</item>
      <item>750</item>
      <item>751</item>
      <item>752</item>
      <item>753</item>
      <item>754</item>
      <item>755</item>
      <item>756</item>
      <item>757</item>
      <item>758</item>
      <item>759</item>
      <item>760</item>
      <item>761</item>
      <item>762</item>
      <item>763</item>
      <item>764</item>
      <item>765</item>
      <item>766</item>
      <item>767</item>
      <item>768</item>
      <item>769</item>
      <item>770</item>
      <item>771</item>
      <item>772</item>
      <item>773</item>
      <item>774</item>
      <item>775</item>
      <item>776</item>
      <item>777</item>
      <item>778</item>
      <item>779</item>
      <item>780</item>
      <item>781</item>
      <item>782</item>
      <item>783</item>
      <item>784</item>
      <item>785</item>
      <item>786</item>
      <item>787</item>
      <item>788</item>
      <item>789</item>
      <item>790</item>
      <item>791</item>
      <item>792</item>
      <item>793</item>
      <item>794</item>
      <item>795</item>
      <item>796</item>
      <item>797</item>
      <item>798</item>
      <item>799</item>
      <item>800</item>
      <item>801</item>
      <item>802</item>
      <item>803</item>
      <item>804</item>
      <item>805</item>
      <item>806</item>
      <item>807</item>
      <item>808</item>
      <item>809</item>
      <item>810</item>
      <item>811</item>
      <item>812</item>
      <item>813</item>
      <item>814</item>
      <item>815</item>
      <item>816</item>
      <item>817</item>
      <item>818</item>
      <item>819</item>
      <item>820</item>
      <item>821</item>
      <item>822</item>
      <item>823</item>
      <item>824</item>
      <item>825</item>
      <item>826</item>
      <item>827</item>
      <item>828</item>
      <item>829</item>
      <item>830</item>
      <item>831</item>
      <item>832</item>
      <item>833</item>
      <item>834</item>
      <item>835</item>
      <item>836</item>
      <item>837</item>
      <item>838</item>
      <item>839</item>
      <item>840</item>
      <item>841</item>
      <item>842</item>
      <item>843</item>
      <item>844</item>
      <item>845</item>
      <item>846</item>
      <item>847</item>
      <item>848</item>
      <item>849</item>
      <item>850</item>
      <item>851</item>
      <item>852</item>
      <item>853</item>
      <item>854</item>
      <item>855</item>
      <item>856</item>
      <item>857</item>
      <item>858</item>
      <item>859</item>
      <item>860</item>
      <item>861</item>
      <item>862</item>
      <item>863</item>
      <item>864</item>
      <item>865</item>
      <item>866</item>
      <item>867</item>
      <item>868</item>
      <item>869</item>
      <item>870</item>
      <item>871</item>
      <item>872</item>
      <item>873</item>
      <item>874</item>
      <item>875</item>
      <item>876</item>
      <item>877</item>
      <item>878</item>
      <item>879</item>
      <item>880</item>
      <item>881</item>
      <item>882</item>
      <item>883</item>
      <item>884</item>
      <item>885</item>
      <item>886</item>
      <item>887</item>
      <item>888</item>
      <item>889</item>
      <item>890</item>
      <item>891</item>
      <item>892</item>
      <item>893</item>
      <item>894</item>
      <item>895</item>
      <item>896</item>
      <item>897</item>
      <item>898</item>
      <item>899</item>
      <item>900</item>
      <item>901</item>
      <item>902</item>
      <item>903</item>
      <item>904</item>
      <item>905</item>
      <item>906</item>
      <item>907</item>
      <item>908</item>
      <item>909</item>
      <item>910</item>
      <item>911</item>
      <item>912</item>
      <item>913</item>
      <item>914</item>
      <item>915</item>
      <item>916</item>
      <item>917</item>
      <item>918</item>
      <item>919</item>
      <item>920</item>
      <item>921</item>
      <item>922</item>
      <item>923</item>
      <item>924</item>
      <item>925</item>
      <item>926</item>
      <item>927</item>
      <item>928</item>
      <item>929</item>
      <item>930</item>
      <item>931</item>
      <item>932</item>
      <item>933</item>
      <item>934</item>
      <item>935</item>
      <item>936</item>
      <item>937</item>
      <item>938</item>
      <item>939</item>
      <item>940</item>
      <item>941</item>
      <item>942</item>
      <item>943</item>
      <item>944</item>
      <item>945</item>
      <item>946</item>
      <item>947</item>
      <item>948</item>
      <item>949</item>
      <item>950</item>
      <item>951</item>
      <item>952</item>
      <item>953</item>
      <item>954</item>
      <item>955</item>
      <item>956</item>
      <item>957</item>
      <item>958</item>
      <item>959</item>
      <item>960</item>
      <item>961</item>
      <item>962</item>
      <item>963</item>
      <item>964</item>
      <item>965</item>
      <item>966</item>
      <item>967</item>
      <item>968</item>
      <item>969</item>
      <item>970</item>
      <item>971</item>
      <item>972</item>
      <item>973</item>
      <item>974</item>
      <item>975</item>
      <item>976</item>
      <item>977</item>
      <item>978</item>
      <item>979</item>
      <item>980</item>
      <item>981</item>
      <item>982</item>
      <item>983</item>
      <item>984</item>
      <item>985</item>
      <item>986</item>
      <item>987</item>
      <item>988</item>
      <item>989</item>
      <item>990</item>
      <item>991</item>
      <item>992</item>
      <item>993</item>
      <item>994</item>
      <item>995</item>
      <item>996</item>
      <item>997</item>
      <item>998</item>
      <item>999</item>
      <item>1000</item>
      <item>1001</item>
      <item>1002</item>
      <item>1003</item>
      <item>1004</item>
      <item>1005</item>
      <item>1006</item>
      <item>1007</item>
      <item>1008</item>
      <item>1009</item>
      <item>1010</item>
      <item>1011</item>
      <item>1012</item>
      <item>1013</item>
      <item>1014</item>
      <item>1015</item>
      <item>1016</item>
      <item>1017</item>
      <item>1018</item>
      <item>1019</item>
      <item>1020</item>
      <item>1021</item>
      <item>1022</item>
      <item>1023</item>
      <item>1024</item>
      <item>1025</item>
      <item>1026</item>
      <item>1027</item>
      <item>1028</item>
      <item>1029</item>
      <item>1030</item>
      <item>1031</item>
      <item>1032</item>
      <item>1033</item>
      <item>1034</item>
      <item>1035</item>
      <item>1036</item>
      <item>1037</item>
      <item>1038</item>
      <item>1039</item>
      <item>1040</item>
      <item>1041</item>
      <item>1042</item>
      <item>1043</item>
      <item>1044</item>
      <item>1045</item>
      <item>1046</item>
      <item>1047</item>
      <item>1048</item>
      <item>1049</item>
      <item>1050</item>
      <item>1051</item>
      <item>1052</item>
      <item>1053</item>
      <item>1054</item>
      <item>1055</item>
      <item>1056</item>
      <item>1057</item>
      <item>1058</item>
      <item>1059</item>
      <item>1060</item>
      <item>1061</item>
      <item>1062</item>
      <item>1063</item>
      <item>1064</item>
      <item>1065</item>
      <item>1066</item>
      <item>1067</item>
      <item>1068</item>
      <item>1069</item>
      <item>1070</item>
      <item>1071</item>
      <item>1072</item>
      <item>1073</item>
      <item>1074</item>
      <item>1075</item>
      <item>1076</item>
      <item>1077</item>
      <item>1078</item>
      <item>1079</item>
      <item>1080</item>
      <item>1081</item>
      <item>1082</item>
      <item>1083</item>
      <item>1084</item>
      <item>1085</item>
      <item>1086</item>
      <item>1087</item>
      <item>1088</item>
      <item>1089</item>
      <item>1090</item>
      <item>1091</item>
      <item>1092</item>
      <item>1093</item>
      <item>1094</item>
      <item>1095</item>
      <item>1096</item>
      <item>1097</item>
      <item>1098</item>
      <item>1099</item>
      <item>1100</item>
      <item>1101</item>
      <item>1102</item>
      <item>1103</item>
      <item>1104</item>
      <item>1105</item>
      <item>1106</item>
      <item>1107</item>
      <item>1108</item>
      <item>1109</item>
      <item>1110</item>
      <item>1111</item>
      <item>1112</item>
      <item>1113</item>
      <item>1114</item>
      <item>1115</item>
      <item>1116</item>
      <item>1117</item>
      <item>1118</item>
      <item>1119</item>
      <item>1120</item>
      <item>1121</item>
      <item>1122</item>
      <item>1123</item>
      <item>1124</item>
      <item>1125</item>
      <item>1126</item>
      <item>1127</item>
      <item>1128</item>
      <item>1129</item>
      <item>1130</item>
      <item>1131</item>
      <item>1132</item>
      <item>1133</item>
      <item>1134</item>
      <item>1135</item>
      <item>1136</item>
      <item>1137</item>
      <item>1138</item>
      <item>1139</item>
      <item>1140</item>
      <item>1141</item>
      <item>1142</item>
      <item>1143</item>
      <item>1144</item>
      <item>1145</item>
      <item>1146</item>
      <item>1147</item>
      <item>1148</item>
      <item>1149</item>
      <item>1150</item>
      <item>1151</item>
      <item>1152</item>
      <item>1153</item>
      <item>1154</item>
      <item>1155</item>
      <item>1156</item>
      <item>1157</item>
      <item>1158</item>
      <item>1159</item>
      <item>1160</item>
      <item>1161</item>
      <item>1162</item>
      <item>1163</item>
      <item>1164</item>
      <item>1165</item>
      <item>1166</item>
      <item>1167</item>
      <item>1168</item>
      <item>1169</item>
      <item>1170</item>
      <item>1171</item>
      <item>1172</item>
      <item>1173</item>
      <item>1174</item>
      <item>1175</item>
      <item>1176</item>
      <item>1177</item>
      <item>1178</item>
      <item>1179</item>
      <item>1180</item>
      <item>1181</item>
      <item>1182</item>
      <item>1183</item>
      <item>1184</item>
      <item>1185</item>
      <item>1186</item>
      <item>1187</item>
      <item>1188</item>
      <item>1189</item>
      <item>1190</item>
      <item>1191</item>
      <item>1192</item>
      <item>1193</item>
      <item>1194</item>
      <item>1195</item>
      <item>1196</item>
      <item>1197</item>
      <item>1198</item>
      <item>1199</item>
      <item>1200</item>
      <item>1201</item>
      <item>1202</item>
      <item>1203</item>
      <item>1204</item>
      <item>1205</item>
      <item>1206</item>
      <item>1207</item>
      <item>1208</item>
      <item>1209</item>
      <item>1210</item>
      <item>1211</item>
      <item>1212</item>
      <item>1213</item>
      <item>1214</item>
      <item>1215</item>
      <item>1216</item>
      <item>1217</item>
      <item>1218</item>
      <item>1219</item>
      <item>1220</item>
      <item>1221</item>
      <item>1222</item>
      <item>1223</item>
      <item>1224</item>
      <item>1225</item>
      <item>1226</item>
      <item>1227</item>
      <item>1228</item>
      <item>1229</item>
      <item>1230</item>
      <item>1231</item>
      <item>1232</item>
      <item>1233</item>
      <item>1234</item>
      <item>1235</item>
      <item>1236</item>
      <item>1237</item>
      <item>1238</item>
      <item>1239</item>
      <item>1240</item>
      <item>1241</item>
      <item>1242</item>
      <item>1243</item>
      <item>1244</item>
      <item>1245</item>
      <item>1246</item>
      <item>1247</item>
      <item>1248</item>
      <item>1249</item>
      <item>1250</item>
      <item>1251</item>
      <item>1252</item>
      <item>1253</item>
      <item>1254</item>
      <item>1255</item>
      <item>1256</item>
      <item>1257</item>
      <item>1258</item>
      <item>1259</item>
      <item>1260</item>
      <item>1261</item>
      <item>1262</item>
      <item>1263</item>
      <item>1264</item>
      <item>1265</item>
      <item>1266</item>
      <item>1267</item>
      <item>1268</item>
      <item>1269</item>
      <item>1270</item>
      <item>1271</item>
      <item>1272</item>
      <item>1273</item>
      <item>1274</item>
      <item>1275</item>
      <item>1276</item>
      <item>1277</item>
      <item>1278</item>
      <item>1279</item>
      <item>1280</item>
      <item>1281</item>
      <item>1282</item>
      <item>1283</item>
      <item>1284</item>
      <item>1285</item>
      <item>1286</item>
      <item>1287</item>
      <item>1288</item>
      <item>1289</item>
      <item>1290</item>
      <item>1291</item>
      <item>1292</item>
      <item>1293</item>
      <item>1294</item>
      <item>1295</item>
      <item>1296</item>
      <item>1297</item>
      <item>1298</item>
      <item>1299</item>
      <item>1300</item>
      <item>1301</item>
      <item>1302</item>
      <item>1303</item>
      <item>1304</item>
      <item>1305</item>
      <item>1306</item>
      <item>1307</item>
      <item>1308</item>
      <item>1309</item>
      <item>1310</item>
      <item>1311</item>
      <item>1312</item>
      <item>1313</item>
      <item>1314</item>
      <item>1315</item>
      <item>1316</item>
      <item>1317</item>
      <item>1318</item>
      <item>1319</item>
      <item>1320</item>
      <item>1321</item>
      <item>1322</item>
      <item>1323</item>
      <item>1324</item>
      <item>1325</item>
      <item>1326</item>
      <item>1327</item>
      <item>1328</item>
      <item>1329</item>
      <item>1330</item>
      <item>1331</item>
      <item>1332</item>
      <item>1333</item>
      <item>1334</item>
      <item>1335</item>
      <item>1336</item>
      <item>1337</item>
      <item>1338</item>
      <item>1339</item>
      <item>1340</item>
      <item>1341</item>
      <item>1342</item>
      <item>1343</item>
      <item>1344</item>
      <item>1345</item>
      <item>1346</item>
      <item>1347</item>
      <item>1348</item>
      <item>1349</item>
      <item>1350</item>
      <item>1351</item>
      <item>1352</item>
      <item>1353</item>
      <item>1354</item>
      <item>1355</item>
      <item>1356</item>
      <item>1357</item>
      <item>1358</item>
      <item>1359</item>
      <item>1360</item>
      <item>1361</item>
      <item>1362</item>
      <item>1363</item>
      <item>1364</item>
      <item>1365</item>
      <item>1366</item>
      <item>1367</item>
      <item>1368</item>
      <item>1369</item>
      <item>1370</item>
      <item>1371</item>
      <item>1372</item>
      <item>1373</item>
      <item>1374</item>
      <item>1375</item>
      <item>1376</item>
      <item>1377</item>
      <item>1378</item>
      <item>1379</item>
      <item>1380</item>
      <item>1381</item>
      <item>1382</item>
      <item>1383</item>
      <item>1384</item>
      <item>1385</item>
      <item>1386</item>
      <item>1387</item>
      <item>1388</item>
      <item>1389</item>
      <item>1390</item>
      <item>1391</item>
      <item>1392</item>
      <item>1393</item>
      <item>1394</item>
      <item>1395</item>
      <item>1396</item>
      <item>1397</item>
      <item>1398</item>
      <item>1399</item>
      <item>1400</item>
      <item>1401</item>
      <item>1402</item>
      <item>1403</item>
      <item>1404</item>
      <item>1405</item>
      <item>1406</item>
      <item>1407</item>
      <item>1408</item>
      <item>1409</item>
      <item>1410</item>
      <item>1411</item>
      <item>1412</item>
      <item>1413</item>
      <item>1414</item>
      <item>1415</item>
      <item>1416</item>
      <item>1417</item>
      <item>1418</item>
      <item>1419</item>
      <item>1420</item>
      <item>1421</item>
      <item>1422</item>
      <item>1423</item>
      <item>1424</item>
      <item>1425</item>
      <item>1426</item>
      <item>1427</item>
      <item>1428</item>
      <item>1429</item>
      <item>1430</item>
      <item>1431</item>
      <item>1432</item>
      <item>1433</item>
      <item>1434</item>
      <item>1435</item>
      <item>1436</item>
      <item>1437</item>
      <item>1438</item>
      <item>1439</item>
      <item>1440</item>
      <item>1441</item>
      <item>1442</item>
      <item>1443</item>
      <item>1444</item>
      <item>1445</item>
      <item>1446</item>
      <item>1447</item>
      <item>1448</item>
      <item>1449</item>
      <item>1450</item>
      <item>1451</item>
      <item>1452</item>
      <item>1453</item>
      <item>1454</item>
      <item>1455</item>
      <item>1456</item>
      <item>1457</item>
      <item>1458</item>
      <item>1459</item>
      <item>1460</item>
      <item>1461</item>
      <item>1462</item>
      <item>1463</item>
      <item>1464</item>
      <item>1465</item>
      <item>1466</item>
      <item>1467</item>
      <item>1468</item>
      <item>1469</item>
      <item>1470</item>
      <item>1471</item>
      <item>1472</item>
      <item>1473</item>
      <item>1474</item>
      <item>1475</item>
      <item>1476</item>
      <item>1477</item>
      <item>1478</item>
      <item>1479</item>
      <item>1480</item>
      <item>1481</item>
      <item>1482</item>
      <item>1483</item>
      <item>1484</item>
      <item>1485</item>
      <item>1486</item>
      <item>1487</item>
      <item>1488</item>
      <item>1489</item>
      <item>1490</item>
      <item>1491</item>
      <item>1492</item>
      <item>1493</item>
      <item>1494</item>
      <item>1495</item>
      <item>1496</item>
      <item>1497</item>
      <item>1498</item>
      <item>1499</item>
      <item>1500</item>
      <item>1501</item>
      <item>1502</item>
      <item>1503</item>
      <item>1504</item>
      <item>1505</item>
      <item>1506</item>
      <item>1507</item>
      <item>1508</item>
      <item>1509</item>
      <item>1510</item>
      <item>1511</item>
      <item>1512</item>
      <item>1513</item>
      <item>1514</item>
      <item>1515</item>
      <item>1516</item>
      <item>1517</item>
      <item>1518</item>
      <item>1519</item>
      <item>1520</item>
      <item>1521</item>
      <item>1522</item>
      <item>1523</item>
      <item>1524</item>
      <item>1525</item>
      <item>1526</item>
      <item>1527</item>
      <item>1528</item>
      <item>1529</item>
      <item>1530</item>
      <item>1531</item>
      <item>1532</item>
      <item>1533</item>
      <item>1534</item>
      <item>1535</item>
      <item>1536</item>
      <item>1537</item>
      <item>1538</item>
      <item>1539</item>
      <item>1540</item>
      <item>1541</item>
      <item>1542</item>
      <item>1543</item>
      <item>1544</item>
      <item>1545</item>
      <item>1546</item>
      <item>1547</item>
      <item>1548</item>
      <item>1549</item>
      <item>1550</item>
      <item>1551</item>
      <item>1552</item>
      <item>1553</item>
      <item>1554</item>
      <item>1555</item>
      <item>1556</item>
      <item>1557</item>
      <item>1558</item>
      <item>1559</item>
      <item>1560</item>
      <item>1561</item>
      <item>1562</item>
      <item>1563</item>
      <item>1564</item>
      <item>1565</item>
      <item>1566</item>
      <item>1567</item>
      <item>1568</item>
      <item>1569</item>
      <item>1570</item>
      <item>1571</item>
      <item>1572</item>
      <item>1573</item>
      <item>1574</item>
      <item>1575</item>
      <item>1576</item>
      <item>1577</item>
      <item>1578</item>
      <item>1579</item>
      <item>1580</item>
      <item>1581</item>
      <item>1582</item>
      <item>1583</item>
      <item>1584</item>
      <item>1585</item>
      <item>1586</item>
      <item>1587</item>
      <item>1588</item>
      <item>1589</item>
      <item>1590</item>
      <item>1591</item>
      <item>1592</item>
      <item>1593</item>
      <item>1594</item>
      <item>1595</item>
      <item>1596</item>
      <item>1597</item>
      <item>1598</item>
      <item>1599</item>
      <item>1600</item>
      <item>1601</item>
      <item>1602</item>
      <item>1603</item>
      <item>1604</item>
      <item>1605</item>
      <item>1606</item>
      <item>1607</item>
      <item>1608</item>
      <item>1609</item>
      <item>1610</item>
      <item>1611</item>
      <item>1612</item>
      <item>1613</item>
      <item>1614</item>
      <item>1615</item>
      <item>1616</item>
      <item>1617</item>
      <item>1618</item>
      <item>1619</item>
      <item>1620</item>
      <item>1621</item>
      <item>1622</item>
      <item>1623</item>
      <item>1624</item>
      <item>1625</item>
      <item>1626</item>
      <item>1627</item>
      <item>1628</item>
      <item>1629</item>
      <item>1630</item>
      <item>1631</item>
      <item>1632</item>
      <item>1633</item>
      <item>1634</item>
      <item>1635</item>
      <item>1636</item>
      <item>1637</item>
      <item>1638</item>
      <item>1639</item>
      <item>1640</item>
      <item>1641</item>
      <item>1642</item>
      <item>1643</item>
      <item>1644</item>
      <item>1645</item>
      <item>1646</item>
      <item>1647</item>
      <item>1648</item>
      <item>1649</item>
      <item>1650</item>
      <item>1651</item>
      <item>1652</item>
      <item>1653</item>
      <item>1654</item>
      <item>1655</item>
      <item>1656</item>
      <item>1657</item>
      <item>1658</item>
      <item>1659</item>
      <item>1660</item>
      <item>1661</item>
      <item>1662</item>
      <item>1663</item>
      <item>1664</item>
      <item>1665</item>
      <item>1666</item>
      <item>1667</item>
      <item>1668</item>
      <item>1669</item>
      <item>1670</item>
      <item>1671</item>
      <item>1672</item>
      <item>1673</item>
      <item>1674</item>
      <item>1675</item>
      <item>1676</item>
      <item>1677</item>
      <item>1678</item>
      <item>1679</item>
      <item>1680</item>
      <item>1681</item>
      <item>1682</item>
      <item>1683</item>
      <item>1684</item>
      <item>1685</item>
      <item>1686</item>
      <item>1687</item>
      <item>1688</item>
      <item>1689</item>
      <item>1690</item>
      <item>1691</item>
      <item>1692</item>
      <item>1693</item>
      <item>1694</item>
      <item>1695</item>
      <item>1696</item>
      <item>1697</item>
      <item>1698</item>
      <item>1699</item>
      <item>1700</item>
      <item>1701</item>
      <item>1702</item>
      <item>1703</item>
      <item>1704</item>
      <item>1705</item>
      <item>1706</item>
      <item>1707</item>
      <item>1708</item>
      <item>1709</item>
      <item>1710</item>
      <item>1711</item>
      <item>1712</item>
      <item>1713</item>
      <item>1714</item>
      <item>1715</item>
      <item>1716</item>
      <item>1717</item>
      <item>1718</item>
      <item>1719</item>
      <item>1720</item>
      <item>1721</item>
      <item>1722</item>
      <item>1723</item>
      <item>1724</item>
      <item>1725</item>
      <item>1726</item>
      <item>1727</item>
      <item>1728</item>
      <item>1729</item>
      <item>1730</item>
      <item>1731</item>
      <item>1732</item>
      <item>1733</item>
      <item>1734</item>
      <item>1735</item>
      <item>1736</item>
      <item>1737</item>
      <item>1738</item>
      <item>1739</item>
      <item>1740</item>
      <item>1741</item>
      <item>1742</item>
      <item>1743</item>
      <item>1744</item>
      <item>1745</item>
      <item>1746</item>
      <item>1747</item>
      <item>1748</item>
      <item>1749</item>
      <item>1750</item>
      <item>1751</item>
      <item>1752</item>
      <item>1753</item>
      <item>1754</item>
      <item>1755</item>
      <item>1756</item>
      <item>1757</item>
      <item>1758</item>
      <item>1759</item>
      <item>1760</item>
      <item>1761</item>
      <item>1762</item>
      <item>1763</item>
      <item>1764</item>
      <item>1765</item>
      <item>1766</item>
      <item>1767</item>
      <item>1768</item>
      <item>1769</item>
      <item>1770</item>
      <item>1771</item>
      <item>1772</item>
      <item>1773</item>
      <item>1774</item>
      <item>1775</item>
      <item>1776</item>
      <item>1777</item>
      <item>1778</item>
      <item>1779</item>
      <item>1780</item>
      <item>1781</item>
      <item>1782</item>
      <item>1783</item>
      <item>1784</item>
      <item>1785</item>
      <item>1786</item>
      <item>1787</item>
      <item>1788</item>
      <item>1789</item>
      <item>1790</item>
      <item>1791</item>
      <item>1792</item>
      <item>1793</item>
      <item>1794</item>
      <item>1795</item>
      <item>1796</item>
      <item>1797</item>
      <item>1798</item>
      <item>1799</item>
      <item>1800</item>
      <item>1801</item>
      <item>1802</item>
      <item>1803</item>
      <item>1804</item>
      <item>1805</item>
      <item>1806</item>
      <item>1807</item>
      <item>1808</item>
      <item>1809</item>
      <item>1810</item>
      <item>1811</item>
      <item>1812</item>
      <item>1813</item>
      <item>1814</item>
      <item>1815</item>
      <item>1816</item>
      <item>1817</item>
      <item>1818</item>
      <item>1819</item>
      <item>1820</item>
      <item>1821</item>
      <item>1822</item>
      <item>1823</item>
      <item>1824</item>
      <item>1825</item>
      <item>1826</item>
      <item>1827</item>
      <item>1828</item>
      <item>1829</item>
      <item>1830</item>
      <item>1831</item>
      <item>1832</item>
      <item>1833</item>
      <item>1834</item>
      <item>1835</item>
      <item>1836</item>
      <item>1837</item>
      <item>1838</item>
      <item>1839</item>
      <item>1840</item>
      <item>1841</item>
      <item>1842</item>
      <item>1843</item>
      <item>1844</item>
      <item>1845</item>
      <item>1846</item>
      <item>1847</item>
      <item>1848</item>
      <item>1849</item>
      <item>1850</item>
      <item>1851</item>
      <item>1852</item>
      <item>1853</item>
      <item>1854</item>
      <item>1855</item>
      <item>1856</item>
      <item>1857</item>
      <item>1858</item>
      <item>1859</item>
      <item>1860</item>
      <item>1861</item>
      <item>1862</item>
      <item>1863</item>
      <item>1864</item>
      <item>1865</item>
      <item>1866</item>
      <item>1867</item>
      <item>1868</item>
      <item>1869</item>
      <item>1870</item>
      <item>1871</item>
      <item>1872</item>
      <item>1873</item>
      <item>1874</item>
      <item>1875</item>
      <item>1876</item>
      <item>1877</item>
      <item>1878</item>
      <item>1879</item>
      <item>1880</item>
      <item>1881</item>
      <item>1882</item>
      <item>1883</item>
      <item>1884</item>
      <item>1885</item>
      <item>1886</item>
      <item>1887</item>
      <item>1888</item>
      <item>1889</item>
      <item>1890</item>
      <item>1891</item>
      <item>1892</item>
      <item>1893</item>
      <item>1894</item>
      <item>1895</item>
      <item>1896</item>
      <item>1897</item>
      <item>1898</item>
      <item>1899</item>
      <item>1900</item>
      <item>1901</item>
      <item>1902</item>
      <item>1903</item>
      <item>1904</item>
      <item>1905</item>
      <item>1906</item>
      <item>1907</item>
      <item>1908</item>
      <item>1909</item>
      <item>1910</item>
      <item>1911</item>
      <item>1912</item>
      <item>1913</item>
      <item>1914</item>
      <item>1915</item>
      <item>1916</item>
      <item>1917</item>
      <item>1918</item>
      <item>1919</item>
      <item>1920</item>
      <item>1921</item>
      <item>1922</item>
      <item>1923</item>
      <item>1924</item>
      <item>1925</item>
      <item>1926</item>
      <item>1927</item>
      <item>1928</item>
      <item>1929</item>
      <item>1930</item>
      <item>1931</item>
      <item>1932</item>
      <item>1933</item>
      <item>1934</item>
      <item>1935</item>
      <item>1936</item>
      <item>1937</item>
      <item>1938</item>
      <item>1939</item>
      <item>1940</item>
      <item>1941</item>
      <item>1942</item>
      <item>1943</item>
      <item>1944</item>
      <item>1945</item>
      <item>1946</item>
      <item>1947</item>
      <item>1948</item>
      <item>1949</item>
      <item>1950</item>
      <item>1951</item>
      <item>1952</item>
      <item>1953</item>
      <item>1954</item>
      <item>1955</item>
      <item>1956</item>
      <item>1957</item>
      <item>1958</item>
      <item>1959</item>
      <item>1960</item>
      <item>1961</item>
      <item>1962</item>
      <item>1963</item>
      <item>1964</item>
      <item>1965</item>
      <item>1966</item>
      <item>1967</item>
      <item>1968</item>
      <item>1969</item>
      <item>1970</item>
      <item>1971</item>
      <item>1972</item>
      <item>1973</item>
      <item>1974</item>
      <item>1975</item>
      <item>1976</item>
      <item>1977</item>
      <item>1978</item>
      <item>1979</item>
      <item>1980</item>
      <item>1981</item>
      <item>1982</item>
      <item>1983</item>
      <item>1984</item>
      <item>1985</item>
      <item>1986</item>
      <item>1987</item>
      <item>1988</item>
      <item>1989</item>
      <item>1990</item>
      <item>1991</item>
      <item>1992</item>
      <item>1993</item>
      <item>1994</item>
      <item>1995</item>
      <item>1996</item>
      <item>1997</item>
      <item>1998</item>
      <item>1999</item>
      <item>2000</item>
      <item>2001</item>
      <item>2002</item>
      <item>2003</item>
      <item>2004</item>
      <item>2005</item>
      <item>2006</item>
      <item>2007</item>
      <item>2008</item>
      <item>2009</item>
      <item>2010</item>
      <item>2011</item>
      <item>2012</item>
      <item>2013</item>
      <item>2014</item>
      <item>2015</item>
      <item>2016</item>
      <item>2017</item>
      <item>2018</item>
      <item>2019</item>
      <item>2020</item>
      <item>2021</item>
      <item>2022</item>
      <item>2023</item>
      <item>2024</item>
      <item>2025</item>
      <item>2026</item>
      <item>2027</item>
      <item>2028</item>
      <item>2029</item>
      <item>2030</item>
      <item>2031</item>
      <item>2032</item>
      <item>2033</item>
      <item>2034</item>
      <item>2035</item>
      <item>2036</item>
      <item>2037</item>
      <item>2038</item>
      <item>2039</item>
      <item>2040</item>
      <item>2041</item>
      <item>2042</item>
      <item>2043</item>
      <item>2044</item>
      <item>2045</item>
      <item>2046</item>
      <item>2047</item>
      <item>2048</item>
      <item>2049</item>
      <item>2050</item>
      <item>2051</item>
      <item>2052</item>
      <item>2053</item>
      <item>2054</item>
      <item>2055</item>
      <item>2056</item>
      <item>2057</item>
      <item>2058</item>
      <item>2059</item>
      <item>2060</item>
      <item>2061</item>
      <item>2062</item>
    </objects>
  </object>
  <object id="13"
          shape="Bead-8d4ca0bf">
    <!-- fields of 13 -->
    <size>0</size>
  </object>
  <object id="14"
          shape="Bead-8d4ca0bf">
    <!-- fields of 14 -->
    <size>1</size>
  </object>
  <object id="15"
          shape="Bead-8d4ca0bf">
    <!-- fields of 15 -->
    <size>2</size>
  </object>
  <object id="16"
          shape="Bead-8d4ca0bf">
    <!-- fields of 16 -->
    <size>3</size>
  </object>
  <object id="17"
          shape="Bead-8d4ca0bf">
    <!-- fields of 17 -->
    <size>4</size>
  </object>
  <object id="18"
          shape="Bead-8d4ca0bf">
    <!-- fields of 18 -->
    <size>5</size>
  </object>
  <object id="19"
          shape="Bead-8d4ca0bf">
    <!-- fields of 19 -->
    <size>6</size>
  </object>
  <object id="20"
          shape="Bead-8d4ca0bf">
    <!-- fields of 20 -->
    <size>0</size>
  </object>
  <object id="21"
          shape="Bead-8d4ca0bf">
    <!-- fields of 21 -->
    <size>1</size>
  </object>
  <object id="22"
          shape="Bead-8d4ca0bf">
    <!-- fields of 22 -->
    <size>2</size>
  </object>
  <object id="23"
          shape="Bead-8d4ca0bf">
    <!-- fields of 23 -->
    <size>3</size>
  </object>
  <object id="24"
          shape="Bead-8d4ca0bf">
    <!-- fields of 24 -->
    <size>4</size>
  </object>
  <object id="25"
          shape="Bead-8d4ca0bf">
    <!-- fields of 25 -->
    <size>5</size>
  </object>
  <object id="26"
          shape="Bead-8d4ca0bf">
    <!-- fields of 26 -->
    <size>6</size>
  </object>
  <object id="27"
          shape="Bead-8d4ca0bf">
    <!-- fields of 27 -->
    <size>0</size>
  </object>
  <object id="28"
          shape="Bead-8d4ca0bf">
    <!-- fields of 28 -->
    <size>1</size>
  </object>
  <object id="29"
          shape="Bead-8d4ca0bf">
    <!-- fields of 29 -->
    <size>2</size>
  </object>
  <object id="30"
          shape="Bead-8d4ca0bf">
    <!-- fields of 30 -->
    <size>3</size>
  </object>
  <object id="31"
          shape="Bead-8d4ca0bf">
    <!-- fields of 31 -->
    <size>4</size>
  </object>
  <object id="32"
          shape="Bead-8d4ca0bf">
    <!-- fields of 32 -->
    <size>5</size>
  </object>
  <object id="33"
          shape="Bead-8d4ca0bf">
    <!-- fields of 33 -->
    <size>6</size>
  </object>
  <object id="34"
          shape="Bead-8d4ca0bf">
    <!-- fields of 34 -->
    <size>0</size>
  </object>
  <object id="35"
          shape="Bead-8d4ca0bf">
    <!-- fields of 35 -->
    <size>1</size>
  </object>
  <object id="36"
          shape="Bead-8d4ca0bf">
    <!-- fields of 36 -->
    <size>2</size>
  </object>
  <object id="37"
          shape="Bead-8d4ca0bf">
    <!-- fields of 37 -->
    <size>3</size>
  </object>
  <object id="38"
          shape="Bead-8d4ca0bf">
    <!-- fields of 38 -->
    <size>4</size>
  </object>
  <object id="39"
          shape="Bead-8d4ca0bf">
    <!-- fields of 39 -->
    <size>5</size>
  </object>
  <object id="40"
          shape="Bead-8d4ca0bf">
    <!-- fields of 40 -->
    <size>6</size>
  </object>
  <object id="41"
          shape="Bead-8d4ca0bf">
    <!-- fields of 41 -->
    <size>0</size>
  </object>
  <object id="42"
          shape="Bead-8d4ca0bf">
    <!-- fields of 42 -->
    <size>1</size>
  </object>
  <object id="43"
          shape="Bead-8d4ca0bf">
    <!-- fields of 43 -->
    <size>2</size>
  </object>
  <object id="44"
          shape="Bead-8d4ca0bf">
    <!-- fields of 44 -->
    <size>3</size>
  </object>
  <object id="45"
          shape="Bead-8d4ca0bf">
    <!-- fields of 45 -->
    <size>4</size>
  </object>
  <object id="46"
          shape="Bead-8d4ca0bf">
    <!-- fields of 46 -->
    <size>5</size>
  </object>
  <object id="47"
          shape="Bead-8d4ca0bf">
    <!-- fields of 47 -->
    <size>6</size>
  </object>
  <object id="48"
          shape="Bead-8d4ca0bf">
    <!-- fields of 48 -->
    <size>0</size>
  </object>
  <object id="49"
          shape="Bead-8d4ca0bf">
    <!-- fields of 49 -->
    <size>1</size>
  </object>
  <object id="50"
          shape="Bead-8d4ca0bf">
    <!-- fields of 50 -->
    <size>2</size>
  </object>
  <object id="51"
          shape="Bead-8d4ca0bf">
    <!-- fields of 51 -->
    <size>3</size>
  </object>
  <object id="52"
          shape="Bead-8d4ca0bf">
    <!-- fields of 52 -->
    <size>4</size>
  </object>
  <object id="53"
          shape="Bead-8d4ca0bf">
    <!-- fields of 53 -->
    <size>5</size>
  </object>
  <object id="54"
          shape="Bead-8d4ca0bf">
    <!-- fields of 54 -->
    <size>6</size>
  </object>
  <object id="55"
          shape="Bead-8d4ca0bf">
    <!-- fields of 55 -->
    <size>0</size>
  </object>
  <object id="56"
          shape="Bead-8d4ca0bf">
    <!-- fields of 56 -->
    <size>1</size>
  </object>
  <object id="57"
          shape="Bead-8d4ca0bf">
    <!-- fields of 57 -->
    <size>2</size>
  </object>
  <object id="58"
          shape="Bead-8d4ca0bf">
    <!-- fields of 58 -->
    <size>3</size>
  </object>
  <object id="59"
          shape="Bead-8d4ca0bf">
    <!-- fields of 59 -->
    <size>4</size>
  </object>
  <object id="60"
          shape="Bead-8d4ca0bf">
    <!-- fields of 60 -->
    <size>5</size>
  </object>
  <object id="61"
          shape="Bead-8d4ca0bf">
    <!-- fields of 61 -->
    <size>6</size>
  </object>
  <object id="62"
          shape="Bead-8d4ca0bf">
    <!-- fields of 62 -->
    <size>0</size>
  </object>
  <object id="63"
          shape="Bead-8d4ca0bf">
    <!-- fields of 63 -->
    <size>1</size>
  </object>
  <object id="64"
          shape="Bead-8d4ca0bf">
    <!-- fields of 64 -->
    <size>2</size>
  </object>
  <object id="65"
          shape="Bead-8d4ca0bf">
    <!-- fields of 65 -->
    <size>3</size>
  </object>
  <object id="66"
          shape="Bead-8d4ca0bf">
    <!-- fields of 66 -->
    <size>4</size>
  </object>
  <object id="67"
          shape="Bead-8d4ca0bf">
    <!-- fields of 67 -->
    <size>5</size>
  </object>
  <object id="68"
          shape="Bead-8d4ca0bf">
    <!-- fields of 68 -->
    <size>6</size>
  </object>
  <object id="69"
          shape="Bead-8d4ca0bf">
    <!-- fields of 69 -->
    <size>0</size>
  </object>
  <object id="70"
          shape="Bead-8d4ca0bf">
    <!-- fields of 70 -->
    <size>1</size>
  </object>
  <object id="71"
          shape="Bead-8d4ca0bf">
    <!-- fields of 71 -->
    <size>2</size>
  </object>
  <object id="72"
          shape="Bead-8d4ca0bf">
    <!-- fields of 72 -->
    <size>3</size>
  </object>
  <object id="73"
          shape="Bead-8d4ca0bf">
    <!-- fields of 73 -->
    <size>4</size>
  </object>
  <object id="74"
          shape="Bead-8d4ca0bf">
    <!-- fields of 74 -->
    <size>5</size>
  </object>
  <object id="75"
          shape="Bead-8d4ca0bf">
    <!-- fields of 75 -->
    <size>6</size>
  </object>
  <object id="76"
          shape="Bead-8d4ca0bf">
    <!-- fields of 76 -->
    <size>0</size>
  </object>
  <object id="77"
          shape="Bead-8d4ca0bf">
    <!-- fields of 77 -->
    <size>1</size>
  </object>
  <object id="78"
          shape="Bead-8d4ca0bf">
    <!-- fields of 78 -->
    <size>2</size>
  </object>
  <object id="79"
          shape="Bead-8d4ca0bf">
    <!-- fields of 79 -->
    <size>3</size>
  </object>
  <object id="80"
          shape="Bead-8d4ca0bf">
    <!-- fields of 80 -->
    <size>4</size>
  </object>
  <object id="81"
          shape="Bead-8d4ca0bf">
    <!-- fields of 81 -->
    <size>5</size>
  </object>
  <object id="82"
          shape="Bead-8d4ca0bf">
    <!-- fields of 82 -->
    <size>6</size>
  </object>
  <object id="83"
          shape="Bead-8d4ca0bf">
    <!-- fields of 83 -->
    <size>0</size>
  </object>
  <object id="84"
          shape="Bead-8d4ca0bf">
    <!-- fields of 84 -->
    <size>1</size>
  </object>
  <object id="85"
          shape="Bead-8d4ca0bf">
    <!-- fields of 85 -->
    <size>2</size>
  </object>
  <object id="86"
          shape="Bead-8d4ca0bf">
    <!-- fields of 86 -->
    <size>3</size>
  </object>
  <object id="87"
          shape="Bead-8d4ca0bf">
    <!-- fields of 87 -->
    <size>4</size>
  </object>
  <object id="88"
          shape="Bead-8d4ca0bf">
    <!-- fields of 88 -->
    <size>5</size>
  </object>
  <object id="89"
          shape="Bead-8d4ca0bf">
    <!-- fields of 89 -->
    <size>6</size>
  </object>
  <object id="90"
          shape="Bead-8d4ca0bf">
    <!-- fields of 90 -->
    <size>0</size>
  </object>
  <object id="91"
          shape="Bead-8d4ca0bf">
    <!-- fields of 91 -->
    <size>1</size>
  </object>
  <object id="92"
          shape="Bead-8d4ca0bf">
    <!-- fields of 92 -->
    <size>2</size>
  </object>
  <object id="93"
          shape="Bead-8d4ca0bf">
    <!-- fields of 93 -->
    <size>3</size>
  </object>
  <object id="94"
          shape="Bead-8d4ca0bf">
    <!-- fields of 94 -->
    <size>4</size>
  </object>
  <object id="95"
          shape="Bead-8d4ca0bf">
    <!-- fields of 95 -->
    <size>5</size>
  </object>
  <object id="96"
          shape="Bead-8d4ca0bf">
    <!-- fields of 96 -->
    <size>6</size>
  </object>
  <object id="97"
          shape="Bead-8d4ca0bf">
    <!-- fields of 97 -->
    <size>0</size>
  </object>
  <object id="98"
          shape="Bead-8d4ca0bf">
    <!-- fields of 98 -->
    <size>1</size>
  </object>
  <object id="99"
          shape="Bead-8d4ca0bf">
    <!-- fields of 99 -->
    <size>2</size>
  </object>
  <object id="100"
          shape="Bead-8d4ca0bf">
    <!-- fields of 100 -->
    <size>3</size>
  </object>
  <object id="101"
          shape="Bead-8d4ca0bf">
    <!-- fields of 101 -->
    <size>4</size>
  </object>
  <object id="102"
          shape="Bead-8d4ca0bf">
    <!-- fields of 102 -->
    <size>5</size>
  </object>
  <object id="103"
          shape="Bead-8d4ca0bf">
    <!-- fields of 103 -->
    <size>6</size>
  </object>
  <object id="104"
          shape="Bead-8d4ca0bf">
    <!-- fields of 104 -->
    <size>0</size>
  </object>
  <object id="105"
          shape="Bead-8d4ca0bf">
    <!-- fields of 105 -->
    <size>1</size>
  </object>
  <object id="106"
          shape="Bead-8d4ca0bf">
    <!-- fields of 106 -->
    <size>2</size>
  </object>
  <object id="107"
          shape="Bead-8d4ca0bf">
    <!-- fields of 107 -->
    <size>3</size>
  </object>
  <object id="108"
          shape="Bead-8d4ca0bf">
    <!-- fields of 108 -->
    <size>4</size>
  </object>
  <object id="109"
          shape="Bead-8d4ca0bf">
    <!-- fields of 109 -->
    <size>5</size>
  </object>
  <object id="110"
          shape="Bead-8d4ca0bf">
    <!-- fields of 110 -->
    <size>6</size>
  </object>
  <object id="111"
          shape="Bead-8d4ca0bf">
    <!-- fields of 111 -->
    <size>0</size>
  </object>
  <object id="112"
          shape="Bead-8d4ca0bf">
    <!-- fields of 112 -->
    <size>1</size>
  </object>
  <object id="113"
          shape="Bead-8d4ca0bf">
    <!-- fields of 113 -->
    <size>2</size>
  </object>
  <object id="114"
          shape="Bead-8d4ca0bf">
    <!-- fields of 114 -->
    <size>3</size>
  </object>
  <object id="115"
          shape="Bead-8d4ca0bf">
    <!-- fields of 115 -->
    <size>4</size>
  </object>
  <object id="116"
          shape="Bead-8d4ca0bf">
    <!-- fields of 116 -->
    <size>5</size>
  </object>
  <object id="117"
          shape="Bead-8d4ca0bf">
    <!-- fields of 117 -->
    <size>6</size>
  </object>
  <object id="118"
          shape="Bead-8d4ca0bf">
    <!-- fields of 118 -->
    <size>0</size>
  </object>
  <object id="119"
          shape="Bead-8d4ca0bf">
    <!-- fields of 119 -->
    <size>1</size>
  </object>
  <object id="120"
          shape="Bead-8d4ca0bf">
    <!-- fields of 120 -->
    <size>2</size>
  </object>
  <object id="121"
          shape="Bead-8d4ca0bf">
    <!-- fields of 121 -->
    <size>3</size>
  </object>
  <object id="122"
          shape="Bead-8d4ca0bf">
    <!-- fields of 122 -->
    <size>4</size>
  </object>
  <object id="123"
          shape="Bead-8d4ca0bf">
    <!-- fields of 123 -->
    <size>5</size>
  </object>
  <object id="124"
          shape="Bead-8d4ca0bf">
    <!-- fields of 124 -->
    <size>6</size>
  </object>
  <object id="125"
          shape="Bead-8d4ca0bf">
    <!-- fields of 125 -->
    <size>0</size>
  </object>
  <object id="126"
          shape="Bead-8d4ca0bf">
    <!-- fields of 126 -->
    <size>1</size>
  </object>
  <object id="127"
          shape="Bead-8d4ca0bf">
    <!-- fields of 127 -->
    <size>2</size>
  </object>
  <object id="128"
          shape="Bead-8d4ca0bf">
    <!-- fields of 128 -->
    <size>3</size>
  </object>
  <object id="129"
          shape="Bead-8d4ca0bf">
    <!-- fields of 129 -->
    <size>4</size>
  </object>
  <object id="130"
          shape="Bead-8d4ca0bf">
    <!-- fields of 130 -->
    <size>5</size>
  </object>
  <object id="131"
          shape="Bead-8d4ca0bf">
    <!-- fields of 131 -->
    <size>6</size>
  </object>
  <object id="132"
          shape="Bead-8d4ca0bf">
    <!-- fields of 132 -->
    <size>0</size>
  </object>
  <object id="133"
          shape="Bead-8d4ca0bf">
    <!-- fields of 133 -->
    <size>1</size>
  </object>
  <object id="134"
          shape="Bead-8d4ca0bf">
    <!-- fields of 134 -->
    <size>2</size>
  </object>
  <object id="135"
          shape="Bead-8d4ca0bf">
    <!-- fields of 135 -->
    <size>3</size>
  </object>
  <object id="136"
          shape="Bead-8d4ca0bf">
    <!-- fields of 136 -->
    <size>4</size>
  </object>
  <object id="137"
          shape="Bead-8d4ca0bf">
    <!-- fields of 137 -->
    <size>5</size>
  </object>
  <object id="138"
          shape="Bead-8d4ca0bf">
    <!-- fields of 138 -->
    <size>6</size>
  </object>
  <object id="139"
          shape="Bead-8d4ca0bf">
    <!-- fields of 139 -->
    <size>0</size>
  </object>
  <object id="140"
          shape="Bead-8d4ca0bf">
    <!-- fields of 140 -->
    <size>1</size>
  </object>
  <object id="141"
          shape="Bead-8d4ca0bf">
    <!-- fields of 141 -->
    <size>2</size>
  </object>
  <object id="142"
          shape="Bead-8d4ca0bf">
    <!-- fields of 142 -->
    <size>3</size>
  </object>
  <object id="143"
          shape="Bead-8d4ca0bf">
    <!-- fields of 143 -->
    <size>4</size>
  </object>
  <object id="144"
          shape="Bead-8d4ca0bf">
    <!-- fields of 144 -->
    <size>5</size>
  </object>
  <object id="145"
          shape="Bead-8d4ca0bf">
    <!-- fields of 145 -->
    <size>6</size>
  </object>
  <object id="146"
          shape="Bead-8d4ca0bf">
    <!-- fields of 146 -->
    <size>0</size>
  </object>
  <object id="147"
          shape="Bead-8d4ca0bf">
    <!-- fields of 147 -->
    <size>1</size>
  </object>
  <object id="148"
          shape="Bead-8d4ca0bf">
    <!-- fields of 148 -->
    <size>2</size>
  </object>
  <object id="149"
          shape="Bead-8d4ca0bf">
    <!-- fields of 149 -->
    <size>3</size>
  </object>
  <object id="150"
          shape="Bead-8d4ca0bf">
    <!-- fields of 150 -->
    <size>4</size>
  </object>
  <object id="151"
          shape="Bead-8d4ca0bf">
    <!-- fields of 151 -->
    <size>5</size>
  </object>
  <object id="152"
          shape="Bead-8d4ca0bf">
    <!-- fields of 152 -->
    <size>6</size>
  </object>
  <object id="153"
          shape="Bead-8d4ca0bf">
    <!-- fields of 153 -->
    <size>0</size>
  </object>
  <object id="154"
          shape="Bead-8d4ca0bf">
    <!-- fields of 154 -->
    <size>1</size>
  </object>
  <object id="155"
          shape="Bead-8d4ca0bf">
    <!-- fields of 155 -->
    <size>2</size>
  </object>
  <object id="156"
          shape="Bead-8d4ca0bf">
    <!-- fields of 156 -->
    <size>3</size>
  </object>
  <object id="157"
          shape="Bead-8d4ca0bf">
    <!-- fields of 157 -->
    <size>4</size>
  </object>
  <object id="158"
          shape="Bead-8d4ca0bf">
    <!-- fields of 158 -->
    <size>5</size>
  </object>
  <object id="159"
          shape="Bead-8d4ca0bf">
    <!-- fields of 159 -->
    <size>6</size>
  </object>
  <object id="160"
          shape="Bead-8d4ca0bf">
    <!-- fields of 160 -->
    <size>0</size>
  </object>
  <object id="161"
          shape="Bead-8d4ca0bf">
    <!-- fields of 161 -->
    <size>1</size>
  </object>
  <object id="162"
          shape="Bead-8d4ca0bf">
    <!-- fields of 162 -->
    <size>2</size>
  </object>
  <object id="163"
          shape="Bead-8d4ca0bf">
    <!-- fields of 163 -->
    <size>3</size>
  </object>
  <object id="164"
          shape="Bead-8d4ca0bf">
    <!-- fields of 164 -->
    <size>4</size>
  </object>
  <object id="165"
          shape="Bead-8d4ca0bf">
    <!-- fields of 165 -->
    <size>5</size>
  </object>
  <object id="166"
          shape="Bead-8d4ca0bf">
    <!-- fields of 166 -->
    <size>6</size>
  </object>
  <object id="167"
          shape="Bead-8d4ca0bf">
    <!-- fields of 167 -->
    <size>0</size>
  </object>
  <object id="168"
          shape="Bead-8d4ca0bf">
    <!-- fields of 168 -->
    <size>1</size>
  </object>
  <object id="169"
          shape="Bead-8d4ca0bf">
    <!-- fields of 169 -->
    <size>2</size>
  </object>
  <object id="170"
          shape="Bead-8d4ca0bf">
    <!-- fields of 170 -->
    <size>3</size>
  </object>
  <object id="171"
          shape="Bead-8d4ca0bf">
    <!-- fields of 171 -->
    <size>4</size>
  </object>
  <object id="172"
          shape="Bead-8d4ca0bf">
    <!-- fields of 172 -->
    <size>5</size>
  </object>
  <object id="173"
          shape="Bead-8d4ca0bf">
    <!-- fields of 173 -->
    <size>6</size>
  </object>
  <object id="174"
          shape="Bead-8d4ca0bf">
    <!-- fields of 174 -->
    <size>0</size>
  </object>
  <object id="175"
          shape="Bead-8d4ca0bf">
    <!-- fields of 175 -->
    <size>1</size>
  </object>
  <object id="176"
          shape="Bead-8d4ca0bf">
    <!-- fields of 176 -->
    <size>2</size>
  </object>
  <object id="177"
          shape="Bead-8d4ca0bf">
    <!-- fields of 177 -->
    <size>3</size>
  </object>
  <object id="178"
          shape="Bead-8d4ca0bf">
    <!-- fields of 178 -->
    <size>4</size>
  </object>
  <object id="179"
          shape="Bead-8d4ca0bf">
    <!-- fields of 179 -->
    <size>5</size>
  </object>
  <object id="180"
          shape="Bead-8d4ca0bf">
    <!-- fields of 180 -->
    <size>6</size>
  </object>
  <object id="181"
          shape="Bead-8d4ca0bf">
    <!-- fields of 181 -->
    <size>0</size>
  </object>
  <object id="182"
          shape="Bead-8d4ca0bf">
    <!-- fields of 182 -->
    <size>1</size>
  </object>
  <object id="183"
          shape="Bead-8d4ca0bf">
    <!-- fields of 183 -->
    <size>2</size>
  </object>
  <object id="184"
          shape="Bead-8d4ca0bf">
    <!-- fields of 184 -->
    <size>3</size>
  </object>
  <object id="185"
          shape="Bead-8d4ca0bf">
    <!-- fields of 185 -->
    <size>4</size>
  </object>
  <object id="186"
          shape="Bead-8d4ca0bf">
    <!-- fields of 186 -->
    <size>5</size>
  </object>
  <object id="187"
          shape="Bead-8d4ca0bf">
    <!-- fields of 187 -->
    <size>6</size>
  </object>
  <object id="188"
          shape="Bead-8d4ca0bf">
    <!-- fields of 188 -->
    <size>0</size>
  </object>
  <object id="189"
          shape="Bead-8d4ca0bf">
    <!-- fields of 189 -->
    <size>1</size>
  </object>
  <object id="190"
          shape="Bead-8d4ca0bf">
    <!-- fields of 190 -->
    <size>2</size>
  </object>
  <object id="191"
          shape="Bead-8d4ca0bf">
    <!-- fields of 191 -->
    <size>3</size>
  </object>
  <object id="192"
          shape="Bead-8d4ca0bf">
    <!-- fields of 192 -->
    <size>4</size>
  </object>
  <object id="193"
          shape="Bead-8d4ca0bf">
    <!-- fields of 193 -->
    <size>5</size>
  </object>
  <object id="194"
          shape="Bead-8d4ca0bf">
    <!-- fields of 194 -->
    <size>6</size>
  </object>
  <object id="195"
          shape="Bead-8d4ca0bf">
    <!-- fields of 195 -->
    <size>0</size>
  </object>
  <object id="196"
          shape="Bead-8d4ca0bf">
    <!-- fields of 196 -->
    <size>1</size>
  </object>
  <object id="197"
          shape="Bead-8d4ca0bf">
    <!-- fields of 197 -->
    <size>2</size>
  </object>
  <object id="198"
          shape="Bead-8d4ca0bf">
    <!-- fields of 198 -->
    <size>3</size>
  </object>
  <object id="199"
          shape="Bead-8d4ca0bf">
    <!-- fields of 199 -->
    <size>4</size>
  </object>
  <object id="200"
          shape="Bead-8d4ca0bf">
    <!-- fields of 200 -->
    <size>5</size>
  </object>
  <object id="201"
          shape="Bead-8d4ca0bf">
    <!-- fields of 201 -->
    <size>6</size>
  </object>
  <object id="202"
          shape="Bead-8d4ca0bf">
    <!-- fields of 202 -->
    <size>0</size>
  </object>
  <object id="203"
          shape="Bead-8d4ca0bf">
    <!-- fields of 203 -->
    <size>1</size>
  </object>
  <object id="204"
          shape="Bead-8d4ca0bf">
    <!-- fields of 204 -->
    <size>2</size>
  </object>
  <object id="205"
          shape="Bead-8d4ca0bf">
    <!-- fields of 205 -->
    <size>3</size>
  </object>
  <object id="206"
          shape="Bead-8d4ca0bf">
    <!-- fields of 206 -->
    <size>4</size>
  </object>
  <object id="207"
          shape="Bead-8d4ca0bf">
    <!-- fields of 207 -->
    <size>5</size>
  </object>
  <object id="208"
          shape="Bead-8d4ca0bf">
    <!-- fields of 208 -->
    <size>6</size>
  </object>
  <object id="209"
          shape="Bead-8d4ca0bf">
    <!-- fields of 209 -->
    <size>0</size>
  </object>
  <object id="210"
          shape="Bead-8d4ca0bf">
    <!-- fields of 210 -->
    <size>1</size>
  </object>
  <object id="211"
          shape="Bead-8d4ca0bf">
    <!-- fields of 211 -->
    <size>2</size>
  </object>
  <object id="212"
          shape="Bead-8d4ca0bf">
    <!-- fields of 212 -->
    <size>3</size>
  </object>
  <object id="213"
          shape="Bead-8d4ca0bf">
    <!-- fields of 213 -->
    <size>4</size>
  </object>
  <object id="214"
          shape="Bead-8d4ca0bf">
    <!-- fields of 214 -->
    <size>5</size>
  </object>
  <object id="215"
          shape="Bead-8d4ca0bf">
    <!-- fields of 215 -->
    <size>6</size>
  </object>
  <object id="216"
          shape="Bead-8d4ca0bf">
    <!-- fields of 216 -->
    <size>0</size>
  </object>
  <object id="217"
          shape="Bead-8d4ca0bf">
    <!-- fields of 217 -->
    <size>1</size>
  </object>
  <object id="218"
          shape="Bead-8d4ca0bf">
    <!-- fields of 218 -->
    <size>2</size>
  </object>
  <object id="219"
          shape="Bead-8d4ca0bf">
    <!-- fields of 219 -->
    <size>3</size>
  </object>
  <object id="220"
          shape="Bead-8d4ca0bf">
    <!-- fields of 220 -->
    <size>4</size>
  </object>
  <object id="221"
          shape="Bead-8d4ca0bf">
    <!-- fields of 221 -->
    <size>5</size>
  </object>
  <object id="222"
          shape="Bead-8d4ca0bf">
    <!-- fields of 222 -->
    <size>6</size>
  </object>
  <object id="223"
          shape="Bead-8d4ca0bf">
    <!-- fields of 223 -->
    <size>0</size>
  </object>
  <object id="224"
          shape="Bead-8d4ca0bf">
    <!-- fields of 224 -->
    <size>1</size>
  </object>
  <object id="225"
          shape="Bead-8d4ca0bf">
    <!-- fields of 225 -->
    <size>2</size>
  </object>
  <object id="226"
          shape="Bead-8d4ca0bf">
    <!-- fields of 226 -->
    <size>3</size>
  </object>
  <object id="227"
          shape="Bead-8d4ca0bf">
    <!-- fields of 227 -->
    <size>4</size>
  </object>
  <object id="228"
          shape="Bead-8d4ca0bf">
    <!-- fields of 228 -->
    <size>5</size>
  </object>
  <object id="229"
          shape="Bead-8d4ca0bf">
    <!-- fields of 229 -->
    <size>6</size>
  </object>
  <object id="230"
          shape="Bead-8d4ca0bf">
    <!-- fields of 230 -->
    <size>0</size>
  </object>
  <object id="231"
          shape="Bead-8d4ca0bf">
    <!-- fields of 231 -->
    <size>1</size>
  </object>
  <object id="232"
          shape="Bead-8d4ca0bf">
    <!-- fields of 232 -->
    <size>2</size>
  </object>
  <object id="233"
          shape="Bead-8d4ca0bf">
    <!-- fields of 233 -->
    <size>3</size>
  </object>
  <object id="234"
          shape="Bead-8d4ca0bf">
    <!-- fields of 234 -->
    <size>4</size>
  </object>
  <object id="235"
          shape="Bead-8d4ca0bf">
    <!-- fields of 235 -->
    <size>5</size>
  </object>
  <object id="236"
          shape="Bead-8d4ca0bf">
    <!-- fields of 236 -->
    <size>6</size>
  </object>
  <object id="237"
          shape="Bead-8d4ca0bf">
    <!-- fields of 237 -->
    <size>0</size>
  </object>
  <object id="238"
          shape="Bead-8d4ca0bf">
    <!-- fields of 238 -->
    <size>1</size>
  </object>
  <object id="239"
          shape="Bead-8d4ca0bf">
    <!-- fields of 239 -->
    <size>2</size>
  </object>
  <object id="240"
          shape="Bead-8d4ca0bf">
    <!-- fields of 240 -->
    <size>3</size>
  </object>
  <object id="241"
          shape="Bead-8d4ca0bf">
    <!-- fields of 241 -->
    <size>4</size>
  </object>
  <object id="242"
          shape="Bead-8d4ca0bf">
    <!-- fields of 242 -->
    <size>5</size>
  </object>
  <object id="243"
          shape="Bead-8d4ca0bf">
    <!-- fields of 243 -->
    <size>6</size>
  </object>
  <object id="244"
          shape="Bead-8d4ca0bf">
    <!-- fields of 244 -->
    <size>0</size>
  </object>
  <object id="245"
          shape="Bead-8d4ca0bf">
    <!-- fields of 245 -->
    <size>1</size>
  </object>
  <object id="246"
          shape="Bead-8d4ca0bf">
    <!-- fields of 246 -->
    <size>2</size>
  </object>
  <object id="247"
          shape="Bead-8d4ca0bf">
    <!-- fields of 247 -->
    <size>3</size>
  </object>
  <object id="248"
          shape="Bead-8d4ca0bf">
    <!-- fields of 248 -->
    <size>4</size>
  </object>
  <object id="249"
          shape="Bead-8d4ca0bf">
    <!-- fields of 249 -->
    <size>5</size>
  </object>
  <object id="250"
          shape="Bead-8d4ca0bf">
    <!-- fields of 250 -->
    <size>6</size>
  </object>
  <object id="251"
          shape="Bead-8d4ca0bf">
    <!-- fields of 251 -->
    <size>0</size>
  </object>
  <object id="252"
          shape="Bead-8d4ca0bf">
    <!-- fields of 252 -->
    <size>1</size>
  </object>
  <object id="253"
          shape="Bead-8d4ca0bf">
    <!-- fields of 253 -->
    <size>2</size>
  </object>
  <object id="254"
          shape="Bead-8d4ca0bf">
    <!-- fields of 254 -->
    <size>3</size>
  </object>
  <object id="255"
          shape="Bead-8d4ca0bf">
    <!-- fields of 255 -->
    <size>4</size>
  </object>
  <object id="256"
          shape="Bead-8d4ca0bf">
    <!-- fields of 256 -->
    <size>5</size>
  </object>
  <object id="257"
          shape="Bead-8d4ca0bf">
    <!-- fields of 257 -->
    <size>6</size>
  </object>
  <object id="258"
          shape="Bead-8d4ca0bf">
    <!-- fields of 258 -->
    <size>0</size>
  </object>
  <object id="259"
          shape="Bead-8d4ca0bf">
    <!-- fields of 259 -->
    <size>1</size>
  </object>
  <object id="260"
          shape="Bead-8d4ca0bf">
    <!-- fields of 260 -->
    <size>2</size>
  </object>
  <object id="261"
          shape="Bead-8d4ca0bf">
    <!-- fields of 261 -->
    <size>3</size>
  </object>
  <object id="262"
          shape="Bead-8d4ca0bf">
    <!-- fields of 262 -->
    <size>4</size>
  </object>
  <object id="263"
          shape="Bead-8d4ca0bf">
    <!-- fields of 263 -->
    <size>5</size>
  </object>
  <object id="264"
          shape="Bead-8d4ca0bf">
    <!-- fields of 264 -->
    <size>6</size>
  </object>
  <object id="265"
          shape="Bead-8d4ca0bf">
    <!-- fields of 265 -->
    <size>0</size>
  </object>
  <object id="266"
          shape="Bead-8d4ca0bf">
    <!-- fields of 266 -->
    <size>1</size>
  </object>
  <object id="267"
          shape="Bead-8d4ca0bf">
    <!-- fields of 267 -->
    <size>2</size>
  </object>
  <object id="268"
          shape="Bead-8d4ca0bf">
    <!-- fields of 268 -->
    <size>3</size>
  </object>
  <object id="269"
          shape="Bead-8d4ca0bf">
    <!-- fields of 269 -->
    <size>4</size>
  </object>
  <object id="270"
          shape="Bead-8d4ca0bf">
    <!-- fields of 270 -->
    <size>5</size>
  </object>
  <object id="271"
          shape="Bead-8d4ca0bf">
    <!-- fields of 271 -->
    <size>6</size>
  </object>
  <object id="272"
          shape="Bead-8d4ca0bf">
    <!-- fields of 272 -->
    <size>0</size>
  </object>
  <object id="273"
          shape="Bead-8d4ca0bf">
    <!-- fields of 273 -->
    <size>1</size>
  </object>
  <object id="274"
          shape="Bead-8d4ca0bf">
    <!-- fields of 274 -->
    <size>2</size>
  </object>
  <object id="275"
          shape="Bead-8d4ca0bf">
    <!-- fields of 275 -->
    <size>3</size>
  </object>
  <object id="276"
          shape="Bead-8d4ca0bf">
    <!-- fields of 276 -->
    <size>4</size>
  </object>
  <object id="277"
          shape="Bead-8d4ca0bf">
    <!-- fields of 277 -->
    <size>5</size>
  </object>
  <object id="278"
          shape="Bead-8d4ca0bf">
    <!-- fields of 278 -->
    <size>6</size>
  </object>
  <object id="279"
          shape="Bead-8d4ca0bf">
    <!-- fields of 279 -->
    <size>0</size>
  </object>
  <object id="280"
          shape="Bead-8d4ca0bf">
    <!-- fields of 280 -->
    <size>1</size>
  </object>
  <object id="281"
          shape="Bead-8d4ca0bf">
    <!-- fields of 281 -->
    <size>2</size>
  </object>
  <object id="282"
          shape="Bead-8d4ca0bf">
    <!-- fields of 282 -->
    <size>3</size>
  </object>
  <object id="283"
          shape="Bead-8d4ca0bf">
    <!-- fields of 283 -->
    <size>4</size>
  </object>
  <object id="284"
          shape="Bead-8d4ca0bf">
    <!-- fields of 284 -->
    <size>5</size>
  </object>
  <object id="285"
          shape="Bead-8d4ca0bf">
    <!-- fields of 285 -->
    <size>6</size>
  </object>
  <object id="286"
          shape="Bead-8d4ca0bf">
    <!-- fields of 286 -->
    <size>0</size>
  </object>
  <object id="287"
          shape="Bead-8d4ca0bf">
    <!-- fields of 287 -->
    <size>1</size>
  </object>
  <object id="288"
          shape="Bead-8d4ca0bf">
    <!-- fields of 288 -->
    <size>2</size>
  </object>
  <object id="289"
          shape="Bead-8d4ca0bf">
    <!-- fields of 289 -->
    <size>3</size>
  </object>
  <object id="290"
          shape="Bead-8d4ca0bf">
    <!-- fields of 290 -->
    <size>4</size>
  </object>
  <object id="291"
          shape="Bead-8d4ca0bf">
    <!-- fields of 291 -->
    <size>5</size>
  </object>
  <object id="292"
          shape="Bead-8d4ca0bf">
    <!-- fields of 292 -->
    <size>6</size>
  </object>
  <object id="293"
          shape="Bead-8d4ca0bf">
    <!-- fields of 293 -->
    <size>0</size>
  </object>
  <object id="294"
          shape="Bead-8d4ca0bf">
    <!-- fields of 294 -->
    <size>1</size>
  </object>
  <object id="295"
          shape="Bead-8d4ca0bf">
    <!-- fields of 295 -->
    <size>2</size>
  </object>
  <object id="296"
          shape="Bead-8d4ca0bf">
    <!-- fields of 296 -->
    <size>3</size>
  </object>
  <object id="297"
          shape="Bead-8d4ca0bf">
    <!-- fields of 297 -->
    <size>4</size>
  </object>
  <object id="298"
          shape="Bead-8d4ca0bf">
    <!-- fields of 298 -->
    <size>5</size>
  </object>
  <object id="299"
          shape="Bead-8d4ca0bf">
    <!-- fields of 299 -->
    <size>6</size>
  </object>
  <object id="300"
          shape="Bead-8d4ca0bf">
    <!-- fields of 300 -->
    <size>0</size>
  </object>
  <object id="301"
          shape="Bead-8d4ca0bf">
    <!-- fields of 301 -->
    <size>1</size>
  </object>
  <object id="302"
          shape="Bead-8d4ca0bf">
    <!-- fields of 302 -->
    <size>2</size>
  </object>
  <object id="303"
          shape="Bead-8d4ca0bf">
    <!-- fields of 303 -->
    <size>3</size>
  </object>
  <object id="304"
          shape="Bead-8d4ca0bf">
    <!-- fields of 304 -->
    <size>4</size>
  </object>
  <object id="305"
          shape="Bead-8d4ca0bf">
    <!-- fields of 305 -->
    <size>5</size>
  </object>
  <object id="306"
          shape="Bead-8d4ca0bf">
    <!-- fields of 306 -->
    <size>6</size>
  </object>
  <object id="307"
          shape="Bead-8d4ca0bf">
    <!-- fields of 307 -->
    <size>0</size>
  </object>
  <object id="308"
          shape="Bead-8d4ca0bf">
    <!-- fields of 308 -->
    <size>1</size>
  </object>
  <object id="309"
          shape="Bead-8d4ca0bf">
    <!-- fields of 309 -->
    <size>2</size>
  </object>
  <object id="310"
          shape="Bead-8d4ca0bf">
    <!-- fields of 310 -->
    <size>3</size>
  </object>
  <object id="311"
          shape="Bead-8d4ca0bf">
    <!-- fields of 311 -->
    <size>4</size>
  </object>
  <object id="312"
          shape="Bead-8d4ca0bf">
    <!-- fields of 312 -->
    <size>5</size>
  </object>
  <object id="313"
          shape="Bead-8d4ca0bf">
    <!-- fields of 313 -->
    <size>6</size>
  </object>
  <object id="314"
          shape="Bead-8d4ca0bf">
    <!-- fields of 314 -->
    <size>0</size>
  </object>
  <object id="315"
          shape="Bead-8d4ca0bf">
    <!-- fields of 315 -->
    <size>1</size>
  </object>
  <object id="316"
          shape="Bead-8d4ca0bf">
    <!-- fields of 316 -->
    <size>2</size>
  </object>
  <object id="317"
          shape="Bead-8d4ca0bf">
    <!-- fields of 317 -->
    <size>3</size>
  </object>
  <object id="318"
          shape="Bead-8d4ca0bf">
    <!-- fields of 318 -->
    <size>4</size>
  </object>
  <object id="319"
          shape="Bead-8d4ca0bf">
    <!-- fields of 319 -->
    <size>5</size>
  </object>
  <object id="320"
          shape="Bead-8d4ca0bf">
    <!-- fields of 320 -->
    <size>6</size>
  </object>
  <object id="321"
          shape="Bead-8d4ca0bf">
    <!-- fields of 321 -->
    <size>0</size>
  </object>
  <object id="322"
          shape="Bead-8d4ca0bf">
    <!-- fields of 322 -->
    <size>1</size>
  </object>
  <object id="323"
          shape="Bead-8d4ca0bf">
    <!-- fields of 323 -->
    <size>2</size>
  </object>
  <object id="324"
          shape="Bead-8d4ca0bf">
    <!-- fields of 324 -->
    <size>3</size>
  </object>
  <object id="325"
          shape="Bead-8d4ca0bf">
    <!-- fields of 325 -->
    <size>4</size>
  </object>
  <object id="326"
          shape="Bead-8d4ca0bf">
    <!-- fields of 326 -->
    <size>5</size>
  </object>
  <object id="327"
          shape="Bead-8d4ca0bf">
    <!-- fields of 327 -->
    <size>6</size>
  </object>
  <object id="328"
          shape="Bead-8d4ca0bf">
    <!-- fields of 328 -->
    <size>0</size>
  </object>
  <object id="329"
          shape="Bead-8d4ca0bf">
    <!-- fields of 329 -->
    <size>1</size>
  </object>
  <object id="330"
          shape="Bead-8d4ca0bf">
    <!-- fields of 330 -->
    <size>2</size>
  </object>
  <object id="331"
          shape="Bead-8d4ca0bf">
    <!-- fields of 331 -->
    <size>3</size>
  </object>
  <object id="332"
          shape="Bead-8d4ca0bf">
    <!-- fields of 332 -->
    <size>4</size>
  </object>
  <object id="333"
          shape="Bead-8d4ca0bf">
    <!-- fields of 333 -->
    <size>5</size>
  </object>
  <object id="334"
          shape="Bead-8d4ca0bf">
    <!-- fields of 334 -->
    <size>6</size>
  </object>
  <object id="335"
          shape="Bead-8d4ca0bf">
    <!-- fields of 335 -->
    <size>0</size>
  </object>
  <object id="336"
          shape="Bead-8d4ca0bf">
    <!-- fields of 336 -->
    <size>1</size>
  </object>
  <object id="337"
          shape="Bead-8d4ca0bf">
    <!-- fields of 337 -->
    <size>2</size>
  </object>
  <object id="338"
          shape="Bead-8d4ca0bf">
    <!-- fields of 338 -->
    <size>3</size>
  </object>
  <object id="339"
          shape="Bead-8d4ca0bf">
    <!-- fields of 339 -->
    <size>4</size>
  </object>
  <object id="340"
          shape="Bead-8d4ca0bf">
    <!-- fields of 340 -->
    <size>5</size>
  </object>
  <object id="341"
          shape="Bead-8d4ca0bf">
    <!-- fields of 341 -->
    <size>6</size>
  </object>
  <object id="342"
          shape="Bead-8d4ca0bf">
    <!-- fields of 342 -->
    <size>0</size>
  </object>
  <object id="343"
          shape="Bead-8d4ca0bf">
    <!-- fields of 343 -->
    <size>1</size>
  </object>
  <object id="344"
          shape="Bead-8d4ca0bf">
    <!-- fields of 344 -->
    <size>2</size>
  </object>
  <object id="345"
          shape="Bead-8d4ca0bf">
    <!-- fields of 345 -->
    <size>3</size>
  </object>
  <object id="346"
          shape="Bead-8d4ca0bf">
    <!-- fields of 346 -->
    <size>4</size>
  </object>
  <object id="347"
          shape="Bead-8d4ca0bf">
    <!-- fields of 347 -->
    <size>5</size>
  </object>
  <object id="348"
          shape="Bead-8d4ca0bf">
    <!-- fields of 348 -->
    <size>6</size>
  </object>
  <object id="349"
          shape="Bead-8d4ca0bf">
    <!-- fields of 349 -->
    <size>0</size>
  </object>
  <object id="350"
          shape="Bead-8d4ca0bf">
    <!-- fields of 350 -->
    <size>1</size>
  </object>
  <object id="351"
          shape="Bead-8d4ca0bf">
    <!-- fields of 351 -->
    <size>2</size>
  </object>
  <object id="352"
          shape="Bead-8d4ca0bf">
    <!-- fields of 352 -->
    <size>3</size>
  </object>
  <object id="353"
          shape="Bead-8d4ca0bf">
    <!-- fields of 353 -->
    <size>4</size>
  </object>
  <object id="354"
          shape="Bead-8d4ca0bf">
    <!-- fields of 354 -->
    <size>5</size>
  </object>
  <object id="355"
          shape="Bead-8d4ca0bf">
    <!-- fields of 355 -->
    <size>6</size>
  </object>
  <object id="356"
          shape="Bead-8d4ca0bf">
    <!-- fields of 356 -->
    <size>0</size>
  </object>
  <object id="357"
          shape="Bead-8d4ca0bf">
    <!-- fields of 357 -->
    <size>1</size>
  </object>
  <object id="358"
          shape="Bead-8d4ca0bf">
    <!-- fields of 358 -->
    <size>2</size>
  </object>
  <object id="359"
          shape="Bead-8d4ca0bf">
    <!-- fields of 359 -->
    <size>3</size>
  </object>
  <object id="360"
          shape="Bead-8d4ca0bf">
    <!-- fields of 360 -->
    <size>4</size>
  </object>
  <object id="361"
          shape="Bead-8d4ca0bf">
    <!-- fields of 361 -->
    <size>5</size>
  </object>
  <object id="362"
          shape="Bead-8d4ca0bf">
    <!-- fields of 362 -->
    <size>6</size>
  </object>
  <object id="363"
          shape="Bead-8d4ca0bf">
    <!-- fields of 363 -->
    <size>0</size>
  </object>
  <object id="364"
          shape="Bead-8d4ca0bf">
    <!-- fields of 364 -->
    <size>1</size>
  </object>
  <object id="365"
          shape="Bead-8d4ca0bf">
    <!-- fields of 365 -->
    <size>2</size>
  </object>
  <object id="366"
          shape="Bead-8d4ca0bf">
    <!-- fields of 366 -->
    <size>3</size>
  </object>
  <object id="367"
          shape="Bead-8d4ca0bf">
    <!-- fields of 367 -->
    <size>4</size>
  </object>
  <object id="368"
          shape="Bead-8d4ca0bf">
    <!-- fields of 368 -->
    <size>5</size>
  </object>
  <object id="369"
          shape="Bead-8d4ca0bf">
    <!-- fields of 369 -->
    <size>6</size>
  </object>
  <object id="370"
          shape="Bead-8d4ca0bf">
    <!-- fields of 370 -->
    <size>0</size>
  </object>
  <object id="371"
          shape="Bead-8d4ca0bf">
    <!-- fields of 371 -->
    <size>1</size>
  </object>
  <object id="372"
          shape="Bead-8d4ca0bf">
    <!-- fields of 372 -->
    <size>2</size>
  </object>
  <object id="373"
          shape="Bead-8d4ca0bf">
    <!-- fields of 373 -->
    <size>3</size>
  </object>
  <object id="374"
          shape="Bead-8d4ca0bf">
    <!-- fields of 374 -->
    <size>4</size>
  </object>
  <object id="375"
          shape="Bead-8d4ca0bf">
    <!-- fields of 375 -->
    <size>5</size>
  </object>
  <object id="376"
          shape="Bead-8d4ca0bf">
    <!-- fields of 376 -->
    <size>6</size>
  </object>
  <object id="377"
          shape="Bead-8d4ca0bf">
    <!-- fields of 377 -->
    <size>0</size>
  </object>
  <object id="378"
          shape="Bead-8d4ca0bf">
    <!-- fields of 378 -->
    <size>1</size>
  </object>
  <object id="379"
          shape="Bead-8d4ca0bf">
    <!-- fields of 379 -->
    <size>2</size>
  </object>
  <object id="380"
          shape="Bead-8d4ca0bf">
    <!-- fields of 380 -->
    <size>3</size>
  </object>
  <object id="381"
          shape="Bead-8d4ca0bf">
    <!-- fields of 381 -->
    <size>4</size>
  </object>
  <object id="382"
          shape="Bead-8d4ca0bf">
    <!-- fields of 382 -->
    <size>5</size>
  </object>
  <object id="383"
          shape="Bead-8d4ca0bf">
    <!-- fields of 383 -->
    <size>6</size>
  </object>
  <object id="384"
          shape="Bead-8d4ca0bf">
    <!-- fields of 384 -->
    <size>0</size>
  </object>
  <object id="385"
          shape="Bead-8d4ca0bf">
    <!-- fields of 385 -->
    <size>1</size>
  </object>
  <object id="386"
          shape="Bead-8d4ca0bf">
    <!-- fields of 386 -->
    <size>2</size>
  </object>
  <object id="387"
          shape="Bead-8d4ca0bf">
    <!-- fields of 387 -->
    <size>3</size>
  </object>
  <object id="388"
          shape="Bead-8d4ca0bf">
    <!-- fields of 388 -->
    <size>4</size>
  </object>
  <object id="389"
          shape="Bead-8d4ca0bf">
    <!-- fields of 389 -->
    <size>5</size>
  </object>
  <object id="390"
          shape="Bead-8d4ca0bf">
    <!-- fields of 390 -->
    <size>6</size>
  </object>
  <object id="391"
          shape="Bead-8d4ca0bf">
    <!-- fields of 391 -->
    <size>0</size>
  </object>
  <object id="392"
          shape="Bead-8d4ca0bf">
    <!-- fields of 392 -->
    <size>1</size>
  </object>
  <object id="393"
          shape="Bead-8d4ca0bf">
    <!-- fields of 393 -->
    <size>2</size>
  </object>
  <object id="394"
          shape="Bead-8d4ca0bf">
    <!-- fields of 394 -->
    <size>3</size>
  </object>
  <object id="395"
          shape="Bead-8d4ca0bf">
    <!-- fields of 395 -->
    <size>4</size>
  </object>
  <object id="396"
          shape="Bead-8d4ca0bf">
    <!-- fields of 396 -->
    <size>5</size>
  </object>
  <object id="397"
          shape="Bead-8d4ca0bf">
    <!-- fields of 397 -->
    <size>6</size>
  </object>
  <object id="398"
          shape="Bead-8d4ca0bf">
    <!-- fields of 398 -->
    <size>0</size>
  </object>
  <object id="399"
          shape="Bead-8d4ca0bf">
    <!-- fields of 399 -->
    <size>1</size>
  </object>
  <object id="400"
          shape="Bead-8d4ca0bf">
    <!-- fields of 400 -->
    <size>2</size>
  </object>
  <object id="401"
          shape="Bead-8d4ca0bf">
    <!-- fields of 401 -->
    <size>3</size>
  </object>
  <object id="402"
          shape="Bead-8d4ca0bf">
    <!-- fields of 402 -->
    <size>4</size>
  </object>
  <object id="403"
          shape="Bead-8d4ca0bf">
    <!-- fields of 403 -->
    <size>5</size>
  </object>
  <object id="404"
          shape="Bead-8d4ca0bf">
    <!-- fields of 404 -->
    <size>6</size>
  </object>
  <object id="405"
          shape="Bead-8d4ca0bf">
    <!-- fields of 405 -->
    <size>0</size>
  </object>
  <object id="406"
          shape="Bead-8d4ca0bf">
    <!-- fields of 406 -->
    <size>1</size>
  </object>
  <object id="407"
          shape="Bead-8d4ca0bf">
    <!-- fields of 407 -->
    <size>2</size>
  </object>
  <object id="408"
          shape="Bead-8d4ca0bf">
    <!-- fields of 408 -->
    <size>3</size>
  </object>
  <object id="409"
          shape="Bead-8d4ca0bf">
    <!-- fields of 409 -->
    <size>4</size>
  </object>
  <object id="410"
          shape="Bead-8d4ca0bf">
    <!-- fields of 410 -->
    <size>5</size>
  </object>
  <object id="411"
          shape="Bead-8d4ca0bf">
    <!-- fields of 411 -->
    <size>6</size>
  </object>
  <object id="412"
          shape="Bead-8d4ca0bf">
    <!-- fields of 412 -->
    <size>0</size>
  </object>
  <object id="413"
          shape="Bead-8d4ca0bf">
    <!-- fields of 413 -->
    <size>1</size>
  </object>
  <object id="414"
          shape="Bead-8d4ca0bf">
    <!-- fields of 414 -->
    <size>2</size>
  </object>
  <object id="415"
          shape="Bead-8d4ca0bf">
    <!-- fields of 415 -->
    <size>3</size>
  </object>
  <object id="416"
          shape="Bead-8d4ca0bf">
    <!-- fields of 416 -->
    <size>4</size>
  </object>
  <object id="417"
          shape="Bead-8d4ca0bf">
    <!-- fields of 417 -->
    <size>5</size>
  </object>
  <object id="418"
          shape="Bead-8d4ca0bf">
    <!-- fields of 418 -->
    <size>6</size>
  </object>
  <object id="419"
          shape="Bead-8d4ca0bf">
    <!-- fields of 419 -->
    <size>0</size>
  </object>
  <object id="420"
          shape="Bead-8d4ca0bf">
    <!-- fields of 420 -->
    <size>1</size>
  </object>
  <object id="421"
          shape="Bead-8d4ca0bf">
    <!-- fields of 421 -->
    <size>2</size>
  </object>
  <object id="422"
          shape="Bead-8d4ca0bf">
    <!-- fields of 422 -->
    <size>3</size>
  </object>
  <object id="423"
          shape="Bead-8d4ca0bf">
    <!-- fields of 423 -->
    <size>4</size>
  </object>
  <object id="424"
          shape="Bead-8d4ca0bf">
    <!-- fields of 424 -->
    <size>5</size>
  </object>
  <object id="425"
          shape="Bead-8d4ca0bf">
    <!-- fields of 425 -->
    <size>6</size>
  </object>
  <object id="426"
          shape="Bead-8d4ca0bf">
    <!-- fields of 426 -->
    <size>0</size>
  </object>
  <object id="427"
          shape="Bead-8d4ca0bf">
    <!-- fields of 427 -->
    <size>1</size>
  </object>
  <object id="428"
          shape="Bead-8d4ca0bf">
    <!-- fields of 428 -->
    <size>2</size>
  </object>
  <object id="429"
          shape="Bead-8d4ca0bf">
    <!-- fields of 429 -->
    <size>3</size>
  </object>
  <object id="430"
          shape="Bead-8d4ca0bf">
    <!-- fields of 430 -->
    <size>4</size>
  </object>
  <object id="431"
          shape="Bead-8d4ca0bf">
    <!-- fields of 431 -->
    <size>5</size>
  </object>
  <object id="432"
          shape="Bead-8d4ca0bf">
    <!-- fields of 432 -->
    <size>6</size>
  </object>
  <object id="433"
          shape="Bead-8d4ca0bf">
    <!-- fields of 433 -->
    <size>0</size>
  </object>
  <object id="434"
          shape="Bead-8d4ca0bf">
    <!-- fields of 434 -->
    <size>1</size>
  </object>
  <object id="435"
          shape="Bead-8d4ca0bf">
    <!-- fields of 435 -->
    <size>2</size>
  </object>
  <object id="436"
          shape="Bead-8d4ca0bf">
    <!-- fields of 436 -->
    <size>3</size>
  </object>
  <object id="437"
          shape="Bead-8d4ca0bf">
    <!-- fields of 437 -->
    <size>4</size>
  </object>
  <object id="438"
          shape="Bead-8d4ca0bf">
    <!-- fields of 438 -->
    <size>5</size>
  </object>
  <object id="439"
          shape="Bead-8d4ca0bf">
    <!-- fields of 439 -->
    <size>6</size>
  </object>
  <object id="440"
          shape="Bead-8d4ca0bf">
    <!-- fields of 440 -->
    <size>0</size>
  </object>
  <object id="441"
          shape="Bead-8d4ca0bf">
    <!-- fields of 441 -->
    <size>1</size>
  </object>
  <object id="442"
          shape="Bead-8d4ca0bf">
    <!-- fields of 442 -->
    <size>2</size>
  </object>
  <object id="443"
          shape="Bead-8d4ca0bf">
    <!-- fields of 443 -->
    <size>3</size>
  </object>
  <object id="444"
          shape="Bead-8d4ca0bf">
    <!-- fields of 444 -->
    <size>4</size>
  </object>
  <object id="445"
          shape="Bead-8d4ca0bf">
    <!-- fields of 445 -->
    <size>5</size>
  </object>
  <object id="446"
          shape="Bead-8d4ca0bf">
    <!-- fields of 446 -->
    <size>6</size>
  </object>
  <object id="447"
          shape="Bead-8d4ca0bf">
    <!-- fields of 447 -->
    <size>0</size>
  </object>
  <object id="448"
          shape="Bead-8d4ca0bf">
    <!-- fields of 448 -->
    <size>1</size>
  </object>
  <object id="449"
          shape="Bead-8d4ca0bf">
    <!-- fields of 449 -->
    <size>2</size>
  </object>
  <object id="450"
          shape="Bead-8d4ca0bf">
    <!-- fields of 450 -->
    <size>3</size>
  </object>
  <object id="451"
          shape="Bead-8d4ca0bf">
    <!-- fields of 451 -->
    <size>4</size>
  </object>
  <object id="452"
          shape="Bead-8d4ca0bf">
    <!-- fields of 452 -->
    <size>5</size>
  </object>
  <object id="453"
          shape="Bead-8d4ca0bf">
    <!-- fields of 453 -->
    <size>6</size>
  </object>
  <object id="454"
          shape="Bead-8d4ca0bf">
    <!-- fields of 454 -->
    <size>0</size>
  </object>
  <object id="455"
          shape="Bead-8d4ca0bf">
    <!-- fields of 455 -->
    <size>1</size>
  </object>
  <object id="456"
          shape="Bead-8d4ca0bf">
    <!-- fields of 456 -->
    <size>2</size>
  </object>
  <object id="457"
          shape="Bead-8d4ca0bf">
    <!-- fields of 457 -->
    <size>3</size>
  </object>
  <object id="458"
          shape="Bead-8d4ca0bf">
    <!-- fields of 458 -->
    <size>4</size>
  </object>
  <object id="459"
          shape="Bead-8d4ca0bf">
    <!-- fields of 459 -->
    <size>5</size>
  </object>
  <object id="460"
          shape="Bead-8d4ca0bf">
    <!-- fields of 460 -->
    <size>6</size>
  </object>
  <object id="461"
          shape="Bead-8d4ca0bf">
    <!-- fields of 461 -->
    <size>0</size>
  </object>
  <object id="462"
          shape="Bead-8d4ca0bf">
    <!-- fields of 462 -->
    <size>1</size>
  </object>
  <object id="463"
          shape="Bead-8d4ca0bf">
    <!-- fields of 463 -->
    <size>2</size>
  </object>
  <object id="464"
          shape="Bead-8d4ca0bf">
    <!-- fields of 464 -->
    <size>3</size>
  </object>
  <object id="465"
          shape="Bead-8d4ca0bf">
    <!-- fields of 465 -->
    <size>4</size>
  </object>
  <object id="466"
          shape="Bead-8d4ca0bf">
    <!-- fields of 466 -->
    <size>5</size>
  </object>
  <object id="467"
          shape="Bead-8d4ca0bf">
    <!-- fields of 467 -->
    <size>6</size>
  </object>
  <object id="468"
          shape="Bead-8d4ca0bf">
    <!-- fields of 468 -->
    <size>0</size>
  </object>
  <object id="469"
          shape="Bead-8d4ca0bf">
    <!-- fields of 469 -->
    <size>1</size>
  </object>
  <object id="470"
          shape="Bead-8d4ca0bf">
    <!-- fields of 470 -->
    <size>2</size>
  </object>
  <object id="471"
          shape="Bead-8d4ca0bf">
    <!-- fields of 471 -->
    <size>3</size>
  </object>
  <object id="472"
          shape="Bead-8d4ca0bf">
    <!-- fields of 472 -->
    <size>4</size>
  </object>
  <object id="473"
          shape="Bead-8d4ca0bf">
    <!-- fields of 473 -->
    <size>5</size>
  </object>
  <object id="474"
          shape="Bead-8d4ca0bf">
    <!-- fields of 474 -->
    <size>6</size>
  </object>
  <object id="475"
          shape="Bead-8d4ca0bf">
    <!-- fields of 475 -->
    <size>0</size>
  </object>
  <object id="476"
          shape="Bead-8d4ca0bf">
    <!-- fields of 476 -->
    <size>1</size>
  </object>
  <object id="477"
          shape="Bead-8d4ca0bf">
    <!-- fields of 477 -->
    <size>2</size>
  </object>
  <object id="478"
          shape="Bead-8d4ca0bf">
    <!-- fields of 478 -->
    <size>3</size>
  </object>
  <object id="479"
          shape="Bead-8d4ca0bf">
    <!-- fields of 479 -->
    <size>4</size>
  </object>
  <object id="480"
          shape="Bead-8d4ca0bf">
    <!-- fields of 480 -->
    <size>5</size>
  </object>
  <object id="481"
          shape="Bead-8d4ca0bf">
    <!-- fields of 481 -->
    <size>6</size>
  </object>
  <object id="482"
          shape="Bead-8d4ca0bf">
    <!-- fields of 482 -->
    <size>0</size>
  </object>
  <object id="483"
          shape="Bead-8d4ca0bf">
    <!-- fields of 483 -->
    <size>1</size>
  </object>
  <object id="484"
          shape="Bead-8d4ca0bf">
    <!-- fields of 484 -->
    <size>2</size>
  </object>
  <object id="485"
          shape="Bead-8d4ca0bf">
    <!-- fields of 485 -->
    <size>3</size>
  </object>
  <object id="486"
          shape="Bead-8d4ca0bf">
    <!-- fields of 486 -->
    <size>4</size>
  </object>
  <object id="487"
          shape="Bead-8d4ca0bf">
    <!-- fields of 487 -->
    <size>5</size>
  </object>
  <object id="488"
          shape="Bead-8d4ca0bf">
    <!-- fields of 488 -->
    <size>6</size>
  </object>
  <object id="489"
          shape="Bead-8d4ca0bf">
    <!-- fields of 489 -->
    <size>0</size>
  </object>
  <object id="490"
          shape="Bead-8d4ca0bf">
    <!-- fields of 490 -->
    <size>1</size>
  </object>
  <object id="491"
          shape="Bead-8d4ca0bf">
    <!-- fields of 491 -->
    <size>2</size>
  </object>
  <object id="492"
          shape="Bead-8d4ca0bf">
    <!-- fields of 492 -->
    <size>3</size>
  </object>
  <object id="493"
          shape="Bead-8d4ca0bf">
    <!-- fields of 493 -->
    <size>4</size>
  </object>
  <object id="494"
          shape="Bead-8d4ca0bf">
    <!-- fields of 494 -->
    <size>5</size>
  </object>
  <object id="495"
          shape="Bead-8d4ca0bf">
    <!-- fields of 495 -->
    <size>6</size>
  </object>
  <object id="496"
          shape="Bead-8d4ca0bf">
    <!-- fields of 496 -->
    <size>0</size>
  </object>
  <object id="497"
          shape="Bead-8d4ca0bf">
    <!-- fields of 497 -->
    <size>1</size>
  </object>
  <object id="498"
          shape="Bead-8d4ca0bf">
    <!-- fields of 498 -->
    <size>2</size>
  </object>
  <object id="499"
          shape="Bead-8d4ca0bf">
    <!-- fields of 499 -->
    <size>3</size>
  </object>
  <object id="500"
          shape="Bead-8d4ca0bf">
    <!-- fields of 500 -->
    <size>4</size>
  </object>
  <object id="501"
          shape="Bead-8d4ca0bf">
    <!-- fields of 501 -->
    <size>5</size>
  </object>
  <object id="502"
          shape="Bead-8d4ca0bf">
    <!-- fields of 502 -->
    <size>6</size>
  </object>
  <object id="503"
          shape="Bead-8d4ca0bf">
    <!-- fields of 503 -->
    <size>0</size>
  </object>
  <object id="504"
          shape="Bead-8d4ca0bf">
    <!-- fields of 504 -->
    <size>1</size>
  </object>
  <object id="505"
          shape="Bead-8d4ca0bf">
    <!-- fields of 505 -->
    <size>2</size>
  </object>
  <object id="506"
          shape="Bead-8d4ca0bf">
    <!-- fields of 506 -->
    <size>3</size>
  </object>
  <object id="507"
          shape="Bead-8d4ca0bf">
    <!-- fields of 507 -->
    <size>4</size>
  </object>
  <object id="508"
          shape="Bead-8d4ca0bf">
    <!-- fields of 508 -->
    <size>5</size>
  </object>
  <object id="509"
          shape="Bead-8d4ca0bf">
    <!-- fields of 509 -->
    <size>6</size>
  </object>
  <object id="510"
          shape="Bead-8d4ca0bf">
    <!-- fields of 510 -->
    <size>0</size>
  </object>
  <object id="511"
          shape="Bead-8d4ca0bf">
    <!-- fields of 511 -->
    <size>1</size>
  </object>
  <object id="512"
          shape="Bead-8d4ca0bf">
    <!-- fields of 512 -->
    <size>2</size>
  </object>
  <object id="513"
          shape="Bead-8d4ca0bf">
    <!-- fields of 513 -->
    <size>3</size>
  </object>
  <object id="514"
          shape="Bead-8d4ca0bf">
    <!-- fields of 514 -->
    <size>4</size>
  </object>
  <object id="515"
          shape="Bead-8d4ca0bf">
    <!-- fields of 515 -->
    <size>5</size>
  </object>
  <object id="516"
          shape="Bead-8d4ca0bf">
    <!-- fields of 516 -->
    <size>6</size>
  </object>
  <object id="517"
          shape="Bead-8d4ca0bf">
    <!-- fields of 517 -->
    <size>0</size>
  </object>
  <object id="518"
          shape="Bead-8d4ca0bf">
    <!-- fields of 518 -->
    <size>1</size>
  </object>
  <object id="519"
          shape="Bead-8d4ca0bf">
    <!-- fields of 519 -->
    <size>2</size>
  </object>
  <object id="520"
          shape="Bead-8d4ca0bf">
    <!-- fields of 520 -->
    <size>3</size>
  </object>
  <object id="521"
          shape="Bead-8d4ca0bf">
    <!-- fields of 521 -->
    <size>4</size>
  </object>
  <object id="522"
          shape="Bead-8d4ca0bf">
    <!-- fields of 522 -->
    <size>5</size>
  </object>
  <object id="523"
          shape="Bead-8d4ca0bf">
    <!-- fields of 523 -->
    <size>6</size>
  </object>
  <object id="524"
          shape="Bead-8d4ca0bf">
    <!-- fields of 524 -->
    <size>0</size>
  </object>
  <object id="525"
          shape="Bead-8d4ca0bf">
    <!-- fields of 525 -->
    <size>1</size>
  </object>
  <object id="526"
          shape="Bead-8d4ca0bf">
    <!-- fields of 526 -->
    <size>2</size>
  </object>
  <object id="527"
          shape="Bead-8d4ca0bf">
    <!-- fields of 527 -->
    <size>3</size>
  </object>
  <object id="528"
          shape="Bead-8d4ca0bf">
    <!-- fields of 528 -->
    <size>4</size>
  </object>
  <object id="529"
          shape="Bead-8d4ca0bf">
    <!-- fields of 529 -->
    <size>5</size>
  </object>
  <object id="530"
          shape="Bead-8d4ca0bf">
    <!-- fields of 530 -->
    <size>6</size>
  </object>
  <object id="531"
          shape="Bead-8d4ca0bf">
    <!-- fields of 531 -->
    <size>0</size>
  </object>
  <object id="532"
          shape="Bead-8d4ca0bf">
    <!-- fields of 532 -->
    <size>1</size>
  </object>
  <object id="533"
          shape="Bead-8d4ca0bf">
    <!-- fields of 533 -->
    <size>2</size>
  </object>
  <object id="534"
          shape="Bead-8d4ca0bf">
    <!-- fields of 534 -->
    <size>3</size>
  </object>
  <object id="535"
          shape="Bead-8d4ca0bf">
    <!-- fields of 535 -->
    <size>4</size>
  </object>
  <object id="536"
          shape="Bead-8d4ca0bf">
    <!-- fields of 536 -->
    <size>5</size>
  </object>
  <object id="537"
          shape="Bead-8d4ca0bf">
    <!-- fields of 537 -->
    <size>6</size>
  </object>
  <object id="538"
          shape="Bead-8d4ca0bf">
    <!-- fields of 538 -->
    <size>0</size>
  </object>
  <object id="539"
          shape="Bead-8d4ca0bf">
    <!-- fields of 539 -->
    <size>1</size>
  </object>
  <object id="540"
          shape="Bead-8d4ca0bf">
    <!-- fields of 540 -->
    <size>2</size>
  </object>
  <object id="541"
          shape="Bead-8d4ca0bf">
    <!-- fields of 541 -->
    <size>3</size>
  </object>
  <object id="542"
          shape="Bead-8d4ca0bf">
    <!-- fields of 542 -->
    <size>4</size>
  </object>
  <object id="543"
          shape="Bead-8d4ca0bf">
    <!-- fields of 543 -->
    <size>5</size>
  </object>
  <object id="544"
          shape="Bead-8d4ca0bf">
    <!-- fields of 544 -->
    <size>6</size>
  </object>
  <object id="545"
          shape="Bead-8d4ca0bf">
    <!-- fields of 545 -->
    <size>0</size>
  </object>
  <object id="546"
          shape="Bead-8d4ca0bf">
    <!-- fields of 546 -->
    <size>1</size>
  </object>
  <object id="547"
          shape="Bead-8d4ca0bf">
    <!-- fields of 547 -->
    <size>2</size>
  </object>
  <object id="548"
          shape="Bead-8d4ca0bf">
    <!-- fields of 548 -->
    <size>3</size>
  </object>
  <object id="549"
          shape="Bead-8d4ca0bf">
    <!-- fields of 549 -->
    <size>4</size>
  </object>
  <object id="550"
          shape="Bead-8d4ca0bf">
    <!-- fields of 550 -->
    <size>5</size>
  </object>
  <object id="551"
          shape="Bead-8d4ca0bf">
    <!-- fields of 551 -->
    <size>6</size>
  </object>
  <object id="552"
          shape="Bead-8d4ca0bf">
    <!-- fields of 552 -->
    <size>0</size>
  </object>
  <object id="553"
          shape="Bead-8d4ca0bf">
    <!-- fields of 553 -->
    <size>1</size>
  </object>
  <object id="554"
          shape="Bead-8d4ca0bf">
    <!-- fields of 554 -->
    <size>2</size>
  </object>
  <object id="555"
          shape="Bead-8d4ca0bf">
    <!-- fields of 555 -->
    <size>3</size>
  </object>
  <object id="556"
          shape="Bead-8d4ca0bf">
    <!-- fields of 556 -->
    <size>4</size>
  </object>
  <object id="557"
          shape="Bead-8d4ca0bf">
    <!-- fields of 557 -->
    <size>5</size>
  </object>
  <object id="558"
          shape="Bead-8d4ca0bf">
    <!-- fields of 558 -->
    <size>6</size>
  </object>
  <object id="559"
          shape="Bead-8d4ca0bf">
    <!-- fields of 559 -->
    <size>0</size>
  </object>
  <object id="560"
          shape="Bead-8d4ca0bf">
    <!-- fields of 560 -->
    <size>1</size>
  </object>
  <object id="561"
          shape="Bead-8d4ca0bf">
    <!-- fields of 561 -->
    <size>2</size>
  </object>
  <object id="562"
          shape="Bead-8d4ca0bf">
    <!-- fields of 562 -->
    <size>3</size>
  </object>
  <object id="563"
          shape="Bead-8d4ca0bf">
    <!-- fields of 563 -->
    <size>4</size>
  </object>
  <object id="564"
          shape="Bead-8d4ca0bf">
    <!-- fields of 564 -->
    <size>5</size>
  </object>
  <object id="565"
          shape="Bead-8d4ca0bf">
    <!-- fields of 565 -->
    <size>6</size>
  </object>
  <object id="566"
          shape="Bead-8d4ca0bf">
    <!-- fields of 566 -->
    <size>0</size>
  </object>
  <object id="567"
          shape="Bead-8d4ca0bf">
    <!-- fields of 567 -->
    <size>1</size>
  </object>
  <object id="568"
          shape="Bead-8d4ca0bf">
    <!-- fields of 568 -->
    <size>2</size>
  </object>
  <object id="569"
          shape="Bead-8d4ca0bf">
    <!-- fields of 569 -->
    <size>3</size>
  </object>
  <object id="570"
          shape="Bead-8d4ca0bf">
    <!-- fields of 570 -->
    <size>4</size>
  </object>
  <object id="571"
          shape="Bead-8d4ca0bf">
    <!-- fields of 571 -->
    <size>5</size>
  </object>
  <object id="572"
          shape="Bead-8d4ca0bf">
    <!-- fields of 572 -->
    <size>6</size>
  </object>
  <object id="573"
          shape="Bead-8d4ca0bf">
    <!-- fields of 573 -->
    <size>0</size>
  </object>
  <object id="574"
          shape="Bead-8d4ca0bf">
    <!-- fields of 574 -->
    <size>1</size>
  </object>
  <object id="575"
          shape="Bead-8d4ca0bf">
    <!-- fields of 575 -->
    <size>2</size>
  </object>
  <object id="576"
          shape="Bead-8d4ca0bf">
    <!-- fields of 576 -->
    <size>3</size>
  </object>
  <object id="577"
          shape="Bead-8d4ca0bf">
    <!-- fields of 577 -->
    <size>4</size>
  </object>
  <object id="578"
          shape="Bead-8d4ca0bf">
    <!-- fields of 578 -->
    <size>5</size>
  </object>
  <object id="579"
          shape="Bead-8d4ca0bf">
    <!-- fields of 579 -->
    <size>6</size>
  </object>
  <object id="580"
          shape="Bead-8d4ca0bf">
    <!-- fields of 580 -->
    <size>0</size>
  </object>
  <object id="581"
          shape="Bead-8d4ca0bf">
    <!-- fields of 581 -->
    <size>1</size>
  </object>
  <object id="582"
          shape="Bead-8d4ca0bf">
    <!-- fields of 582 -->
    <size>2</size>
  </object>
  <object id="583"
          shape="Bead-8d4ca0bf">
    <!-- fields of 583 -->
    <size>3</size>
  </object>
  <object id="584"
          shape="Bead-8d4ca0bf">
    <!-- fields of 584 -->
    <size>4</size>
  </object>
  <object id="585"
          shape="Bead-8d4ca0bf">
    <!-- fields of 585 -->
    <size>5</size>
  </object>
  <object id="586"
          shape="Bead-8d4ca0bf">
    <!-- fields of 586 -->
    <size>6</size>
  </object>
  <object id="587"
          shape="Bead-8d4ca0bf">
    <!-- fields of 587 -->
    <size>0</size>
  </object>
  <object id="588"
          shape="Bead-8d4ca0bf">
    <!-- fields of 588 -->
    <size>1</size>
  </object>
  <object id="589"
          shape="Bead-8d4ca0bf">
    <!-- fields of 589 -->
    <size>2</size>
  </object>
  <object id="590"
          shape="Bead-8d4ca0bf">
    <!-- fields of 590 -->
    <size>3</size>
  </object>
  <object id="591"
          shape="Bead-8d4ca0bf">
    <!-- fields of 591 -->
    <size>4</size>
  </object>
  <object id="592"
          shape="Bead-8d4ca0bf">
    <!-- fields of 592 -->
    <size>5</size>
  </object>
  <object id="593"
          shape="Bead-8d4ca0bf">
    <!-- fields of 593 -->
    <size>6</size>
  </object>
  <object id="594"
          shape="Bead-8d4ca0bf">
    <!-- fields of 594 -->
    <size>0</size>
  </object>
  <object id="595"
          shape="Bead-8d4ca0bf">
    <!-- fields of 595 -->
    <size>1</size>
  </object>
  <object id="596"
          shape="Bead-8d4ca0bf">
    <!-- fields of 596 -->
    <size>2</size>
  </object>
  <object id="597"
          shape="Bead-8d4ca0bf">
    <!-- fields of 597 -->
    <size>3</size>
  </object>
  <object id="598"
          shape="Bead-8d4ca0bf">
    <!-- fields of 598 -->
    <size>4</size>
  </object>
  <object id="599"
          shape="Bead-8d4ca0bf">
    <!-- fields of 599 -->
    <size>5</size>
  </object>
  <object id="600"
          shape="Bead-8d4ca0bf">
    <!-- fields of 600 -->
    <size>6</size>
  </object>
  <object id="601"
          shape="Bead-8d4ca0bf">
    <!-- fields of 601 -->
    <size>0</size>
  </object>
  <object id="602"
          shape="Bead-8d4ca0bf">
    <!-- fields of 602 -->
    <size>1</size>
  </object>
  <object id="603"
          shape="Bead-8d4ca0bf">
    <!-- fields of 603 -->
    <size>2</size>
  </object>
  <object id="604"
          shape="Bead-8d4ca0bf">
    <!-- fields of 604 -->
    <size>3</size>
  </object>
  <object id="605"
          shape="Bead-8d4ca0bf">
    <!-- fields of 605 -->
    <size>4</size>
  </object>
  <object id="606"
          shape="Bead-8d4ca0bf">
    <!-- fields of 606 -->
    <size>5</size>
  </object>
  <object id="607"
          shape="Bead-8d4ca0bf">
    <!-- fields of 607 -->
    <size>6</size>
  </object>
  <object id="608"
          shape="Bead-8d4ca0bf">
    <!-- fields of 608 -->
    <size>0</size>
  </object>
  <object id="609"
          shape="Bead-8d4ca0bf">
    <!-- fields of 609 -->
    <size>1</size>
  </object>
  <object id="610"
          shape="Bead-8d4ca0bf">
    <!-- fields of 610 -->
    <size>2</size>
  </object>
  <object id="611"
          shape="Bead-8d4ca0bf">
    <!-- fields of 611 -->
    <size>3</size>
  </object>
  <object id="612"
          shape="Bead-8d4ca0bf">
    <!-- fields of 612 -->
    <size>4</size>
  </object>
  <object id="613"
          shape="Bead-8d4ca0bf">
    <!-- fields of 613 -->
    <size>5</size>
  </object>
  <object id="614"
          shape="Bead-8d4ca0bf">
    <!-- fields of 614 -->
    <size>6</size>
  </object>
  <object id="615"
          shape="Bead-8d4ca0bf">
    <!-- fields of 615 -->
    <size>0</size>
  </object>
  <object id="616"
          shape="Bead-8d4ca0bf">
    <!-- fields of 616 -->
    <size>1</size>
  </object>
  <object id="617"
          shape="Bead-8d4ca0bf">
    <!-- fields of 617 -->
    <size>2</size>
  </object>
  <object id="618"
          shape="Bead-8d4ca0bf">
    <!-- fields of 618 -->
    <size>3</size>
  </object>
  <object id="619"
          shape="Bead-8d4ca0bf">
    <!-- fields of 619 -->
    <size>4</size>
  </object>
  <object id="620"
          shape="Bead-8d4ca0bf">
    <!-- fields of 620 -->
    <size>5</size>
  </object>
  <object id="621"
          shape="Bead-8d4ca0bf">
    <!-- fields of 621 -->
    <size>6</size>
  </object>
  <object id="622"
          shape="Bead-8d4ca0bf">
    <!-- fields of 622 -->
    <size>0</size>
  </object>
  <object id="623"
          shape="Bead-8d4ca0bf">
    <!-- fields of 623 -->
    <size>1</size>
  </object>
  <object id="624"
          shape="Bead-8d4ca0bf">
    <!-- fields of 624 -->
    <size>2</size>
  </object>
  <object id="625"
          shape="Bead-8d4ca0bf">
    <!-- fields of 625 -->
    <size>3</size>
  </object>
  <object id="626"
          shape="Bead-8d4ca0bf">
    <!-- fields of 626 -->
    <size>4</size>
  </object>
  <object id="627"
          shape="Bead-8d4ca0bf">
    <!-- fields of 627 -->
    <size>5</size>
  </object>
  <object id="628"
          shape="Bead-8d4ca0bf">
    <!-- fields of 628 -->
    <size>6</size>
  </object>
  <object id="629"
          shape="Bead-8d4ca0bf">
    <!-- fields of 629 -->
    <size>0</size>
  </object>
  <object id="630"
          shape="Bead-8d4ca0bf">
    <!-- fields of 630 -->
    <size>1</size>
  </object>
  <object id="631"
          shape="Bead-8d4ca0bf">
    <!-- fields of 631 -->
    <size>2</size>
  </object>
  <object id="632"
          shape="Bead-8d4ca0bf">
    <!-- fields of 632 -->
    <size>3</size>
  </object>
  <object id="633"
          shape="Bead-8d4ca0bf">
    <!-- fields of 633 -->
    <size>4</size>
  </object>
  <object id="634"
          shape="Bead-8d4ca0bf">
    <!-- fields of 634 -->
    <size>5</size>
  </object>
  <object id="635"
          shape="Bead-8d4ca0bf">
    <!-- fields of 635 -->
    <size>6</size>
  </object>
  <object id="636"
          shape="Bead-8d4ca0bf">
    <!-- fields of 636 -->
    <size>0</size>
  </object>
  <object id="637"
          shape="Bead-8d4ca0bf">
    <!-- fields of 637 -->
    <size>1</size>
  </object>
  <object id="638"
          shape="Bead-8d4ca0bf">
    <!-- fields of 638 -->
    <size>2</size>
  </object>
  <object id="639"
          shape="Bead-8d4ca0bf">
    <!-- fields of 639 -->
    <size>3</size>
  </object>
  <object id="640"
          shape="Bead-8d4ca0bf">
    <!-- fields of 640 -->
    <size>4</size>
  </object>
  <object id="641"
          shape="Bead-8d4ca0bf">
    <!-- fields of 641 -->
    <size>5</size>
  </object>
  <object id="642"
          shape="Bead-8d4ca0bf">
    <!-- fields of 642 -->
    <size>6</size>
  </object>
  <object id="643"
          shape="Bead-8d4ca0bf">
    <!-- fields of 643 -->
    <size>0</size>
  </object>
  <object id="644"
          shape="Bead-8d4ca0bf">
    <!-- fields of 644 -->
    <size>1</size>
  </object>
  <object id="645"
          shape="Bead-8d4ca0bf">
    <!-- fields of 645 -->
    <size>2</size>
  </object>
  <object id="646"
          shape="Bead-8d4ca0bf">
    <!-- fields of 646 -->
    <size>3</size>
  </object>
  <object id="647"
          shape="Bead-8d4ca0bf">
    <!-- fields of 647 -->
    <size>4</size>
  </object>
  <object id="648"
          shape="Bead-8d4ca0bf">
    <!-- fields of 648 -->
    <size>5</size>
  </object>
  <object id="649"
          shape="Bead-8d4ca0bf">
    <!-- fields of 649 -->
    <size>6</size>
  </object>
  <object id="650"
          shape="Bead-8d4ca0bf">
    <!-- fields of 650 -->
    <size>0</size>
  </object>
  <object id="651"
          shape="Bead-8d4ca0bf">
    <!-- fields of 651 -->
    <size>1</size>
  </object>
  <object id="652"
          shape="Bead-8d4ca0bf">
    <!-- fields of 652 -->
    <size>2</size>
  </object>
  <object id="653"
          shape="Bead-8d4ca0bf">
    <!-- fields of 653 -->
    <size>3</size>
  </object>
  <object id="654"
          shape="Bead-8d4ca0bf">
    <!-- fields of 654 -->
    <size>4</size>
  </object>
  <object id="655"
          shape="Bead-8d4ca0bf">
    <!-- fields of 655 -->
    <size>5</size>
  </object>
  <object id="656"
          shape="Bead-8d4ca0bf">
    <!-- fields of 656 -->
    <size>6</size>
  </object>
  <object id="657"
          shape="Bead-8d4ca0bf">
    <!-- fields of 657 -->
    <size>0</size>
  </object>
  <object id="658"
          shape="Bead-8d4ca0bf">
    <!-- fields of 658 -->
    <size>1</size>
  </object>
  <object id="659"
          shape="Bead-8d4ca0bf">
    <!-- fields of 659 -->
    <size>2</size>
  </object>
  <object id="660"
          shape="Bead-8d4ca0bf">
    <!-- fields of 660 -->
    <size>3</size>
  </object>
  <object id="661"
          shape="Bead-8d4ca0bf">
    <!-- fields of 661 -->
    <size>4</size>
  </object>
  <object id="662"
          shape="Bead-8d4ca0bf">
    <!-- fields of 662 -->
    <size>5</size>
  </object>
  <object id="663"
          shape="Bead-8d4ca0bf">
    <!-- fields of 663 -->
    <size>6</size>
  </object>
  <object id="664"
          shape="Bead-8d4ca0bf">
    <!-- fields of 664 -->
    <size>0</size>
  </object>
  <object id="665"
          shape="Bead-8d4ca0bf">
    <!-- fields of 665 -->
    <size>1</size>
  </object>
  <object id="666"
          shape="Bead-8d4ca0bf">
    <!-- fields of 666 -->
    <size>2</size>
  </object>
  <object id="667"
          shape="Bead-8d4ca0bf">
    <!-- fields of 667 -->
    <size>3</size>
  </object>
  <object id="668"
          shape="Bead-8d4ca0bf">
    <!-- fields of 668 -->
    <size>4</size>
  </object>
  <object id="669"
          shape="Bead-8d4ca0bf">
    <!-- fields of 669 -->
    <size>5</size>
  </object>
  <object id="670"
          shape="Bead-8d4ca0bf">
    <!-- fields of 670 -->
    <size>6</size>
  </object>
  <object id="671"
          shape="Bead-8d4ca0bf">
    <!-- fields of 671 -->
    <size>0</size>
  </object>
  <object id="672"
          shape="Bead-8d4ca0bf">
    <!-- fields of 672 -->
    <size>1</size>
  </object>
  <object id="673"
          shape="Bead-8d4ca0bf">
    <!-- fields of 673 -->
    <size>2</size>
  </object>
  <object id="674"
          shape="Bead-8d4ca0bf">
    <!-- fields of 674 -->
    <size>3</size>
  </object>
  <object id="675"
          shape="Bead-8d4ca0bf">
    <!-- fields of 675 -->
    <size>4</size>
  </object>
  <object id="676"
          shape="Bead-8d4ca0bf">
    <!-- fields of 676 -->
    <size>5</size>
  </object>
  <object id="677"
          shape="Bead-8d4ca0bf">
    <!-- fields of 677 -->
    <size>6</size>
  </object>
  <object id="678"
          shape="Bead-8d4ca0bf">
    <!-- fields of 678 -->
    <size>0</size>
  </object>
  <object id="679"
          shape="Bead-8d4ca0bf">
    <!-- fields of 679 -->
    <size>1</size>
  </object>
  <object id="680"
          shape="Bead-8d4ca0bf">
    <!-- fields of 680 -->
    <size>2</size>
  </object>
  <object id="681"
          shape="Bead-8d4ca0bf">
    <!-- fields of 681 -->
    <size>3</size>
  </object>
  <object id="682"
          shape="Bead-8d4ca0bf">
    <!-- fields of 682 -->
    <size>4</size>
  </object>
  <object id="683"
          shape="Bead-8d4ca0bf">
    <!-- fields of 683 -->
    <size>5</size>
  </object>
  <object id="684"
          shape="Bead-8d4ca0bf">
    <!-- fields of 684 -->
    <size>6</size>
  </object>
  <object id="685"
          shape="Bead-8d4ca0bf">
    <!-- fields of 685 -->
    <size>0</size>
  </object>
  <object id="686"
          shape="Bead-8d4ca0bf">
    <!-- fields of 686 -->
    <size>1</size>
  </object>
  <object id="687"
          shape="Bead-8d4ca0bf">
    <!-- fields of 687 -->
    <size>2</size>
  </object>
  <object id="688"
          shape="Bead-8d4ca0bf">
    <!-- fields of 688 -->
    <size>3</size>
  </object>
  <object id="689"
          shape="Bead-8d4ca0bf">
    <!-- fields of 689 -->
    <size>4</size>
  </object>
  <object id="690"
          shape="Bead-8d4ca0bf">
    <!-- fields of 690 -->
    <size>5</size>
  </object>
  <object id="691"
          shape="Bead-8d4ca0bf">
    <!-- fields of 691 -->
    <size>6</size>
  </object>
  <object id="692"
          shape="Bead-8d4ca0bf">
    <!-- fields of 692 -->
    <size>0</size>
  </object>
  <object id="693"
          shape="Bead-8d4ca0bf">
    <!-- fields of 693 -->
    <size>1</size>
  </object>
  <object id="694"
          shape="Bead-8d4ca0bf">
    <!-- fields of 694 -->
    <size>2</size>
  </object>
  <object id="695"
          shape="Bead-8d4ca0bf">
    <!-- fields of 695 -->
    <size>3</size>
  </object>
  <object id="696"
          shape="Bead-8d4ca0bf">
    <!-- fields of 696 -->
    <size>4</size>
  </object>
  <object id="697"
          shape="Bead-8d4ca0bf">
    <!-- fields of 697 -->
    <size>5</size>
  </object>
  <object id="698"
          shape="Bead-8d4ca0bf">
    <!-- fields of 698 -->
    <size>6</size>
  </object>
  <object id="699"
          shape="Bead-8d4ca0bf">
    <!-- fields of 699 -->
    <size>0</size>
  </object>
  <object id="700"
          shape="Bead-8d4ca0bf">
    <!-- fields of 700 -->
    <size>1</size>
  </object>
  <object id="701"
          shape="Bead-8d4ca0bf">
    <!-- fields of 701 -->
    <size>2</size>
  </object>
  <object id="702"
          shape="Bead-8d4ca0bf">
    <!-- fields of 702 -->
    <size>3</size>
  </object>
  <object id="703"
          shape="Bead-8d4ca0bf">
    <!-- fields of 703 -->
    <size>4</size>
  </object>
  <object id="704"
          shape="Bead-8d4ca0bf">
    <!-- fields of 704 -->
    <size>5</size>
  </object>
  <object id="705"
          shape="Bead-8d4ca0bf">
    <!-- fields of 705 -->
    <size>6</size>
  </object>
  <object id="706"
          shape="Bead-8d4ca0bf">
    <!-- fields of 706 -->
    <size>0</size>
  </object>
  <object id="707"
          shape="Bead-8d4ca0bf">
    <!-- fields of 707 -->
    <size>1</size>
  </object>
  <object id="708"
          shape="Bead-8d4ca0bf">
    <!-- fields of 708 -->
    <size>2</size>
  </object>
  <object id="709"
          shape="Bead-8d4ca0bf">
    <!-- fields of 709 -->
    <size>3</size>
  </object>
  <object id="710"
          shape="Bead-8d4ca0bf">
    <!-- fields of 710 -->
    <size>4</size>
  </object>
  <object id="711"
          shape="Bead-8d4ca0bf">
    <!-- fields of 711 -->
    <size>5</size>
  </object>
  <object id="712"
          shape="Bead-8d4ca0bf">
    <!-- fields of 712 -->
    <size>6</size>
  </object>
  <object id="713"
          shape="Bead-8d4ca0bf">
    <!-- fields of 713 -->
    <size>0</size>
  </object>
  <object id="714"
          shape="Bead-8d4ca0bf">
    <!-- fields of 714 -->
    <size>1</size>
  </object>
  <object id="715"
          shape="Bead-8d4ca0bf">
    <!-- fields of 715 -->
    <size>2</size>
  </object>
  <object id="716"
          shape="Bead-8d4ca0bf">
    <!-- fields of 716 -->
    <size>3</size>
  </object>
  <object id="717"
          shape="Bead-8d4ca0bf">
    <!-- fields of 717 -->
    <size>4</size>
  </object>
  <object id="718"
          shape="Bead-8d4ca0bf">
    <!-- fields of 718 -->
    <size>5</size>
  </object>
  <object id="719"
          shape="Bead-8d4ca0bf">
    <!-- fields of 719 -->
    <size>6</size>
  </object>
  <object id="720"
          shape="Bead-8d4ca0bf">
    <!-- fields of 720 -->
    <size>0</size>
  </object>
  <object id="721"
          shape="Bead-8d4ca0bf">
    <!-- fields of 721 -->
    <size>1</size>
  </object>
  <object id="722"
          shape="Bead-8d4ca0bf">
    <!-- fields of 722 -->
    <size>2</size>
  </object>
  <object id="723"
          shape="Bead-8d4ca0bf">
    <!-- fields of 723 -->
    <size>3</size>
  </object>
  <object id="724"
          shape="Bead-8d4ca0bf">
    <!-- fields of 724 -->
    <size>4</size>
  </object>
  <object id="725"
          shape="Bead-8d4ca0bf">
    <!-- fields of 725 -->
    <size>5</size>
  </object>
  <object id="726"
          shape="Bead-8d4ca0bf">
    <!-- fields of 726 -->
    <size>6</size>
  </object>
  <object id="727"
          shape="Bead-8d4ca0bf">
    <!-- fields of 727 -->
    <size>0</size>
  </object>
  <object id="728"
          shape="Bead-8d4ca0bf">
    <!-- fields of 728 -->
    <size>1</size>
  </object>
  <object id="729"
          shape="Bead-8d4ca0bf">
    <!-- fields of 729 -->
    <size>2</size>
  </object>
  <object id="730"
          shape="Bead-8d4ca0bf">
    <!-- fields of 730 -->
    <size>3</size>
  </object>
  <object id="731"
          shape="Bead-8d4ca0bf">
    <!-- fields of 731 -->
    <size>4</size>
  </object>
  <object id="732"
          shape="Bead-8d4ca0bf">
    <!-- fields of 732 -->
    <size>5</size>
  </object>
  <object id="733"
          shape="Bead-8d4ca0bf">
    <!-- fields of 733 -->
    <size>6</size>
  </object>
  <object id="734"
          shape="Bead-8d4ca0bf">
    <!-- fields of 734 -->
    <size>0</size>
  </object>
  <object id="735"
          shape="Bead-8d4ca0bf">
    <!-- fields of 735 -->
    <size>1</size>
  </object>
  <object id="736"
          shape="Bead-8d4ca0bf">
    <!-- fields of 736 -->
    <size>2</size>
  </object>
  <object id="737"
          shape="Bead-8d4ca0bf">
    <!-- fields of 737 -->
    <size>3</size>
  </object>
  <object id="738"
          shape="Bead-8d4ca0bf">
    <!-- fields of 738 -->
    <size>4</size>
  </object>
  <object id="739"
          shape="Bead-8d4ca0bf">
    <!-- fields of 739 -->
    <size>5</size>
  </object>
  <object id="740"
          shape="Bead-8d4ca0bf">
    <!-- fields of 740 -->
    <size>6</size>
  </object>
  <object id="741"
          shape="Bead-8d4ca0bf">
    <!-- fields of 741 -->
    <size>0</size>
  </object>
  <object id="742"
          shape="Bead-8d4ca0bf">
    <!-- fields of 742 -->
    <size>1</size>
  </object>
  <object id="743"
          shape="Bead-8d4ca0bf">
    <!-- fields of 743 -->
    <size>2</size>
  </object>
  <object id="744"
          shape="Bead-8d4ca0bf">
    <!-- fields of 744 -->
    <size>3</size>
  </object>
  <object id="745"
          shape="Bead-8d4ca0bf">
    <!-- fields of 745 -->
    <size>4</size>
  </object>
  <object id="746"
          shape="Bead-8d4ca0bf">
    <!-- fields of 746 -->
    <size>5</size>
  </object>
  <object id="747"
          shape="Bead-8d4ca0bf">
    <!-- fields of 747 -->
    <size>6</size>
  </object>
  <object id="748"
          shape="Bead-8d4ca0bf">
    <!-- fields of 748 -->
    <size>0</size>
  </object>
  <object id="749"
          shape="Bead-8d4ca0bf">
    <!-- fields of 749 -->
    <size>1</size>
  </object>
  <object id="750"
          shape="Bead-8d4ca0bf">
    <!-- fields of 750 -->
    <size>2</size>
  </object>
  <object id="751"
          shape="Bead-8d4ca0bf">
    <!-- fields of 751 -->
    <size>3</size>
  </object>
  <object id="752"
          shape="Bead-8d4ca0bf">
    <!-- fields of 752 -->
    <size>4</size>
  </object>
  <object id="753"
          shape="Bead-8d4ca0bf">
    <!-- fields of 753 -->
    <size>5</size>
  </object>
  <object id="754"
          shape="Bead-8d4ca0bf">
    <!-- fields of 754 -->
    <size>6</size>
  </object>
  <object id="755"
          shape="Bead-8d4ca0bf">
    <!-- fields of 755 -->
    <size>0</size>
  </object>
  <object id="756"
          shape="Bead-8d4ca0bf">
    <!-- fields of 756 -->
    <size>1</size>
  </object>
  <object id="757"
          shape="Bead-8d4ca0bf">
    <!-- fields of 757 -->
    <size>2</size>
  </object>
  <object id="758"
          shape="Bead-8d4ca0bf">
    <!-- fields of 758 -->
    <size>3</size>
  </object>
  <object id="759"
          shape="Bead-8d4ca0bf">
    <!-- fields of 759 -->
    <size>4</size>
  </object>
  <object id="760"
          shape="Bead-8d4ca0bf">
    <!-- fields of 760 -->
    <size>5</size>
  </object>
  <object id="761"
          shape="Bead-8d4ca0bf">
    <!-- fields of 761 -->
    <size>6</size>
  </object>
  <object id="762"
          shape="Bead-8d4ca0bf">
    <!-- fields of 762 -->
    <size>0</size>
  </object>
  <object id="763"
          shape="Bead-8d4ca0bf">
    <!-- fields of 763 -->
    <size>1</size>
  </object>
  <object id="764"
          shape="Bead-8d4ca0bf">
    <!-- fields of 764 -->
    <size>2</size>
  </object>
  <object id="765"
          shape="Bead-8d4ca0bf">
    <!-- fields of 765 -->
    <size>3</size>
  </object>
  <object id="766"
          shape="Bead-8d4ca0bf">
    <!-- fields of 766 -->
    <size>4</size>
  </object>
  <object id="767"
          shape="Bead-8d4ca0bf">
    <!-- fields of 767 -->
    <size>5</size>
  </object>
  <object id="768"
          shape="Bead-8d4ca0bf">
    <!-- fields of 768 -->
    <size>6</size>
  </object>
  <object id="769"
          shape="Bead-8d4ca0bf">
    <!-- fields of 769 -->
    <size>0</size>
  </object>
  <object id="770"
          shape="Bead-8d4ca0bf">
    <!-- fields of 770 -->
    <size>1</size>
  </object>
  <object id="771"
          shape="Bead-8d4ca0bf">
    <!-- fields of 771 -->
    <size>2</size>
  </object>
  <object id="772"
          shape="Bead-8d4ca0bf">
    <!-- fields of 772 -->
    <size>3</size>
  </object>
  <object id="773"
          shape="Bead-8d4ca0bf">
    <!-- fields of 773 -->
    <size>4</size>
  </object>
  <object id="774"
          shape="Bead-8d4ca0bf">
    <!-- fields of 774 -->
    <size>5</size>
  </object>
  <object id="775"
          shape="Bead-8d4ca0bf">
    <!-- fields of 775 -->
    <size>6</size>
  </object>
  <object id="776"
          shape="Bead-8d4ca0bf">
    <!-- fields of 776 -->
    <size>0</size>
  </object>
  <object id="777"
          shape="Bead-8d4ca0bf">
    <!-- fields of 777 -->
    <size>1</size>
  </object>
  <object id="778"
          shape="Bead-8d4ca0bf">
    <!-- fields of 778 -->
    <size>2</size>
  </object>
  <object id="779"
          shape="Bead-8d4ca0bf">
    <!-- fields of 779 -->
    <size>3</size>
  </object>
  <object id="780"
          shape="Bead-8d4ca0bf">
    <!-- fields of 780 -->
    <size>4</size>
  </object>
  <object id="781"
          shape="Bead-8d4ca0bf">
    <!-- fields of 781 -->
    <size>5</size>
  </object>
  <object id="782"
          shape="Bead-8d4ca0bf">
    <!-- fields of 782 -->
    <size>6</size>
  </object>
  <object id="783"
          shape="Bead-8d4ca0bf">
    <!-- fields of 783 -->
    <size>0</size>
  </object>
  <object id="784"
          shape="Bead-8d4ca0bf">
    <!-- fields of 784 -->
    <size>1</size>
  </object>
  <object id="785"
          shape="Bead-8d4ca0bf">
    <!-- fields of 785 -->
    <size>2</size>
  </object>
  <object id="786"
          shape="Bead-8d4ca0bf">
    <!-- fields of 786 -->
    <size>3</size>
  </object>
  <object id="787"
          shape="Bead-8d4ca0bf">
    <!-- fields of 787 -->
    <size>4</size>
  </object>
  <object id="788"
          shape="Bead-8d4ca0bf">
    <!-- fields of 788 -->
    <size>5</size>
  </object>
  <object id="789"
          shape="Bead-8d4ca0bf">
    <!-- fields of 789 -->
    <size>6</size>
  </object>
  <object id="790"
          shape="Bead-8d4ca0bf">
    <!-- fields of 790 -->
    <size>0</size>
  </object>
  <object id="791"
          shape="Bead-8d4ca0bf">
    <!-- fields of 791 -->
    <size>1</size>
  </object>
  <object id="792"
          shape="Bead-8d4ca0bf">
    <!-- fields of 792 -->
    <size>2</size>
  </object>
  <object id="793"
          shape="Bead-8d4ca0bf">
    <!-- fields of 793 -->
    <size>3</size>
  </object>
  <object id="794"
          shape="Bead-8d4ca0bf">
    <!-- fields of 794 -->
    <size>4</size>
  </object>
  <object id="795"
          shape="Bead-8d4ca0bf">
    <!-- fields of 795 -->
    <size>5</size>
  </object>
  <object id="796"
          shape="Bead-8d4ca0bf">
    <!-- fields of 796 -->
    <size>6</size>
  </object>
  <object id="797"
          shape="Bead-8d4ca0bf">
    <!-- fields of 797 -->
    <size>0</size>
  </object>
  <object id="798"
          shape="Bead-8d4ca0bf">
    <!-- fields of 798 -->
    <size>1</size>
  </object>
  <object id="799"
          shape="Bead-8d4ca0bf">
    <!-- fields of 799 -->
    <size>2</size>
  </object>
  <object id="800"
          shape="Bead-8d4ca0bf">
    <!-- fields of 800 -->
    <size>3</size>
  </object>
  <object id="801"
          shape="Bead-8d4ca0bf">
    <!-- fields of 801 -->
    <size>4</size>
  </object>
  <object id="802"
          shape="Bead-8d4ca0bf">
    <!-- fields of 802 -->
    <size>5</size>
  </object>
  <object id="803"
          shape="Bead-8d4ca0bf">
    <!-- fields of 803 -->
    <size>6</size>
  </object>
  <object id="804"
          shape="Bead-8d4ca0bf">
    <!-- fields of 804 -->
    <size>0</size>
  </object>
  <object id="805"
          shape="Bead-8d4ca0bf">
    <!-- fields of 805 -->
    <size>1</size>
  </object>
  <object id="806"
          shape="Bead-8d4ca0bf">
    <!-- fields of 806 -->
    <size>2</size>
  </object>
  <object id="807"
          shape="Bead-8d4ca0bf">
    <!-- fields of 807 -->
    <size>3</size>
  </object>
  <object id="808"
          shape="Bead-8d4ca0bf">
    <!-- fields of 808 -->
    <size>4</size>
  </object>
  <object id="809"
          shape="Bead-8d4ca0bf">
    <!-- fields of 809 -->
    <size>5</size>
  </object>
  <object id="810"
          shape="Bead-8d4ca0bf">
    <!-- fields of 810 -->
    <size>6</size>
  </object>
  <object id="811"
          shape="Bead-8d4ca0bf">
    <!-- fields of 811 -->
    <size>0</size>
  </object>
  <object id="812"
          shape="Bead-8d4ca0bf">
    <!-- fields of 812 -->
    <size>1</size>
  </object>
  <object id="813"
          shape="Bead-8d4ca0bf">
    <!-- fields of 813 -->
    <size>2</size>
  </object>
  <object id="814"
          shape="Bead-8d4ca0bf">
    <!-- fields of 814 -->
    <size>3</size>
  </object>
  <object id="815"
          shape="Bead-8d4ca0bf">
    <!-- fields of 815 -->
    <size>4</size>
  </object>
  <object id="816"
          shape="Bead-8d4ca0bf">
    <!-- fields of 816 -->
    <size>5</size>
  </object>
  <object id="817"
          shape="Bead-8d4ca0bf">
    <!-- fields of 817 -->
    <size>6</size>
  </object>
  <object id="818"
          shape="Bead-8d4ca0bf">
    <!-- fields of 818 -->
    <size>0</size>
  </object>
  <object id="819"
          shape="Bead-8d4ca0bf">
    <!-- fields of 819 -->
    <size>1</size>
  </object>
  <object id="820"
          shape="Bead-8d4ca0bf">
    <!-- fields of 820 -->
    <size>2</size>
  </object>
  <object id="821"
          shape="Bead-8d4ca0bf">
    <!-- fields of 821 -->
    <size>3</size>
  </object>
  <object id="822"
          shape="Bead-8d4ca0bf">
    <!-- fields of 822 -->
    <size>4</size>
  </object>
  <object id="823"
          shape="Bead-8d4ca0bf">
    <!-- fields of 823 -->
    <size>5</size>
  </object>
  <object id="824"
          shape="Bead-8d4ca0bf">
    <!-- fields of 824 -->
    <size>6</size>
  </object>
  <object id="825"
          shape="Bead-8d4ca0bf">
    <!-- fields of 825 -->
    <size>0</size>
  </object>
  <object id="826"
          shape="Bead-8d4ca0bf">
    <!-- fields of 826 -->
    <size>1</size>
  </object>
  <object id="827"
          shape="Bead-8d4ca0bf">
    <!-- fields of 827 -->
    <size>2</size>
  </object>
  <object id="828"
          shape="Bead-8d4ca0bf">
    <!-- fields of 828 -->
    <size>3</size>
  </object>
  <object id="829"
          shape="Bead-8d4ca0bf">
    <!-- fields of 829 -->
    <size>4</size>
  </object>
  <object id="830"
          shape="Bead-8d4ca0bf">
    <!-- fields of 830 -->
    <size>5</size>
  </object>
  <object id="831"
          shape="Bead-8d4ca0bf">
    <!-- fields of 831 -->
    <size>6</size>
  </object>
  <object id="832"
          shape="Bead-8d4ca0bf">
    <!-- fields of 832 -->
    <size>0</size>
  </object>
  <object id="833"
          shape="Bead-8d4ca0bf">
    <!-- fields of 833 -->
    <size>1</size>
  </object>
  <object id="834"
          shape="Bead-8d4ca0bf">
    <!-- fields of 834 -->
    <size>2</size>
  </object>
  <object id="835"
          shape="Bead-8d4ca0bf">
    <!-- fields of 835 -->
    <size>3</size>
  </object>
  <object id="836"
          shape="Bead-8d4ca0bf">
    <!-- fields of 836 -->
    <size>4</size>
  </object>
  <object id="837"
          shape="Bead-8d4ca0bf">
    <!-- fields of 837 -->
    <size>5</size>
  </object>
  <object id="838"
          shape="Bead-8d4ca0bf">
    <!-- fields of 838 -->
    <size>6</size>
  </object>
  <object id="839"
          shape="Bead-8d4ca0bf">
    <!-- fields of 839 -->
    <size>0</size>
  </object>
  <object id="840"
          shape="Bead-8d4ca0bf">
    <!-- fields of 840 -->
    <size>1</size>
  </object>
  <object id="841"
          shape="Bead-8d4ca0bf">
    <!-- fields of 841 -->
    <size>2</size>
  </object>
  <object id="842"
          shape="Bead-8d4ca0bf">
    <!-- fields of 842 -->
    <size>3</size>
  </object>
  <object id="843"
          shape="Bead-8d4ca0bf">
    <!-- fields of 843 -->
    <size>4</size>
  </object>
  <object id="844"
          shape="Bead-8d4ca0bf">
    <!-- fields of 844 -->
    <size>5</size>
  </object>
  <object id="845"
          shape="Bead-8d4ca0bf">
    <!-- fields of 845 -->
    <size>6</size>
  </object>
  <object id="846"
          shape="Bead-8d4ca0bf">
    <!-- fields of 846 -->
    <size>0</size>
  </object>
  <object id="847"
          shape="Bead-8d4ca0bf">
    <!-- fields of 847 -->
    <size>1</size>
  </object>
  <object id="848"
          shape="Bead-8d4ca0bf">
    <!-- fields of 848 -->
    <size>2</size>
  </object>
  <object id="849"
          shape="Bead-8d4ca0bf">
    <!-- fields of 849 -->
    <size>3</size>
  </object>
  <object id="850"
          shape="Bead-8d4ca0bf">
    <!-- fields of 850 -->
    <size>4</size>
  </object>
  <object id="851"
          shape="Bead-8d4ca0bf">
    <!-- fields of 851 -->
    <size>5</size>
  </object>
  <object id="852"
          shape="Bead-8d4ca0bf">
    <!-- fields of 852 -->
    <size>6</size>
  </object>
  <object id="853"
          shape="Bead-8d4ca0bf">
    <!-- fields of 853 -->
    <size>0</size>
  </object>
  <object id="854"
          shape="Bead-8d4ca0bf">
    <!-- fields of 854 -->
    <size>1</size>
  </object>
  <object id="855"
          shape="Bead-8d4ca0bf">
    <!-- fields of 855 -->
    <size>2</size>
  </object>
  <object id="856"
          shape="Bead-8d4ca0bf">
    <!-- fields of 856 -->
    <size>3</size>
  </object>
  <object id="857"
          shape="Bead-8d4ca0bf">
    <!-- fields of 857 -->
    <size>4</size>
  </object>
  <object id="858"
          shape="Bead-8d4ca0bf">
    <!-- fields of 858 -->
    <size>5</size>
  </object>
  <object id="859"
          shape="Bead-8d4ca0bf">
    <!-- fields of 859 -->
    <size>6</size>
  </object>
  <object id="860"
          shape="Bead-8d4ca0bf">
    <!-- fields of 860 -->
    <size>0</size>
  </object>
  <object id="861"
          shape="Bead-8d4ca0bf">
    <!-- fields of 861 -->
    <size>1</size>
  </object>
  <object id="862"
          shape="Bead-8d4ca0bf">
    <!-- fields of 862 -->
    <size>2</size>
  </object>
  <object id="863"
          shape="Bead-8d4ca0bf">
    <!-- fields of 863 -->
    <size>3</size>
  </object>
  <object id="864"
          shape="Bead-8d4ca0bf">
    <!-- fields of 864 -->
    <size>4</size>
  </object>
  <object id="865"
          shape="Bead-8d4ca0bf">
    <!-- fields of 865 -->
    <size>5</size>
  </object>
  <object id="866"
          shape="Bead-8d4ca0bf">
    <!-- fields of 866 -->
    <size>6</size>
  </object>
  <object id="867"
          shape="Bead-8d4ca0bf">
    <!-- fields of 867 -->
    <size>0</size>
  </object>
  <object id="868"
          shape="Bead-8d4ca0bf">
    <!-- fields of 868 -->
    <size>1</size>
  </object>
  <object id="869"
          shape="Bead-8d4ca0bf">
    <!-- fields of 869 -->
    <size>2</size>
  </object>
  <object id="870"
          shape="Bead-8d4ca0bf">
    <!-- fields of 870 -->
    <size>3</size>
  </object>
  <object id="871"
          shape="Bead-8d4ca0bf">
    <!-- fields of 871 -->
    <size>4</size>
  </object>
  <object id="872"
          shape="Bead-8d4ca0bf">
    <!-- fields of 872 -->
    <size>5</size>
  </object>
  <object id="873"
          shape="Bead-8d4ca0bf">
    <!-- fields of 873 -->
    <size>6</size>
  </object>
  <object id="874"
          shape="Bead-8d4ca0bf">
    <!-- fields of 874 -->
    <size>0</size>
  </object>
  <object id="875"
          shape="Bead-8d4ca0bf">
    <!-- fields of 875 -->
    <size>1</size>
  </object>
  <object id="876"
          shape="Bead-8d4ca0bf">
    <!-- fields of 876 -->
    <size>2</size>
  </object>
  <object id="877"
          shape="Bead-8d4ca0bf">
    <!-- fields of 877 -->
    <size>3</size>
  </object>
  <object id="878"
          shape="Bead-8d4ca0bf">
    <!-- fields of 878 -->
    <size>4</size>
  </object>
  <object id="879"
          shape="Bead-8d4ca0bf">
    <!-- fields of 879 -->
    <size>5</size>
  </object>
  <object id="880"
          shape="Bead-8d4ca0bf">
    <!-- fields of 880 -->
    <size>6</size>
  </object>
  <object id="881"
          shape="Bead-8d4ca0bf">
    <!-- fields of 881 -->
    <size>0</size>
  </object>
  <object id="882"
          shape="Bead-8d4ca0bf">
    <!-- fields of 882 -->
    <size>1</size>
  </object>
  <object id="883"
          shape="Bead-8d4ca0bf">
    <!-- fields of 883 -->
    <size>2</size>
  </object>
  <object id="884"
          shape="Bead-8d4ca0bf">
    <!-- fields of 884 -->
    <size>3</size>
  </object>
  <object id="885"
          shape="Bead-8d4ca0bf">
    <!-- fields of 885 -->
    <size>4</size>
  </object>
  <object id="886"
          shape="Bead-8d4ca0bf">
    <!-- fields of 886 -->
    <size>5</size>
  </object>
  <object id="887"
          shape="Bead-8d4ca0bf">
    <!-- fields of 887 -->
    <size>6</size>
  </object>
  <object id="888"
          shape="Bead-8d4ca0bf">
    <!-- fields of 888 -->
    <size>0</size>
  </object>
  <object id="889"
          shape="Bead-8d4ca0bf">
    <!-- fields of 889 -->
    <size>1</size>
  </object>
  <object id="890"
          shape="Bead-8d4ca0bf">
    <!-- fields of 890 -->
    <size>2</size>
  </object>
  <object id="891"
          shape="Bead-8d4ca0bf">
    <!-- fields of 891 -->
    <size>3</size>
  </object>
  <object id="892"
          shape="Bead-8d4ca0bf">
    <!-- fields of 892 -->
    <size>4</size>
  </object>
  <object id="893"
          shape="Bead-8d4ca0bf">
    <!-- fields of 893 -->
    <size>5</size>
  </object>
  <object id="894"
          shape="Bead-8d4ca0bf">
    <!-- fields of 894 -->
    <size>6</size>
  </object>
  <object id="895"
          shape="Bead-8d4ca0bf">
    <!-- fields of 895 -->
    <size>0</size>
  </object>
  <object id="896"
          shape="Bead-8d4ca0bf">
    <!-- fields of 896 -->
    <size>1</size>
  </object>
  <object id="897"
          shape="Bead-8d4ca0bf">
    <!-- fields of 897 -->
    <size>2</size>
  </object>
  <object id="898"
          shape="Bead-8d4ca0bf">
    <!-- fields of 898 -->
    <size>3</size>
  </object>
  <object id="899"
          shape="Bead-8d4ca0bf">
    <!-- fields of 899 -->
    <size>4</size>
  </object>
  <object id="900"
          shape="Bead-8d4ca0bf">
    <!-- fields of 900 -->
    <size>5</size>
  </object>
  <object id="901"
          shape="Bead-8d4ca0bf">
    <!-- fields of 901 -->
    <size>6</size>
  </object>
  <object id="902"
          shape="Bead-8d4ca0bf">
    <!-- fields of 902 -->
    <size>0</size>
  </object>
  <object id="903"
          shape="Bead-8d4ca0bf">
    <!-- fields of 903 -->
    <size>1</size>
  </object>
  <object id="904"
          shape="Bead-8d4ca0bf">
    <!-- fields of 904 -->
    <size>2</size>
  </object>
  <object id="905"
          shape="Bead-8d4ca0bf">
    <!-- fields of 905 -->
    <size>3</size>
  </object>
  <object id="906"
          shape="Bead-8d4ca0bf">
    <!-- fields of 906 -->
    <size>4</size>
  </object>
  <object id="907"
          shape="Bead-8d4ca0bf">
    <!-- fields of 907 -->
    <size>5</size>
  </object>
  <object id="908"
          shape="Bead-8d4ca0bf">
    <!-- fields of 908 -->
    <size>6</size>
  </object>
  <object id="909"
          shape="Bead-8d4ca0bf">
    <!-- fields of 909 -->
    <size>0</size>
  </object>
  <object id="910"
          shape="Bead-8d4ca0bf">
    <!-- fields of 910 -->
    <size>1</size>
  </object>
  <object id="911"
          shape="Bead-8d4ca0bf">
    <!-- fields of 911 -->
    <size>2</size>
  </object>
  <object id="912"
          shape="Bead-8d4ca0bf">
    <!-- fields of 912 -->
    <size>3</size>
  </object>
  <object id="913"
          shape="Bead-8d4ca0bf">
    <!-- fields of 913 -->
    <size>4</size>
  </object>
  <object id="914"
          shape="Bead-8d4ca0bf">
    <!-- fields of 914 -->
    <size>5</size>
  </object>
  <object id="915"
          shape="Bead-8d4ca0bf">
    <!-- fields of 915 -->
    <size>6</size>
  </object>
  <object id="916"
          shape="Bead-8d4ca0bf">
    <!-- fields of 916 -->
    <size>0</size>
  </object>
  <object id="917"
          shape="Bead-8d4ca0bf">
    <!-- fields of 917 -->
    <size>1</size>
  </object>
  <object id="918"
          shape="Bead-8d4ca0bf">
    <!-- fields of 918 -->
    <size>2</size>
  </object>
  <object id="919"
          shape="Bead-8d4ca0bf">
    <!-- fields of 919 -->
    <size>3</size>
  </object>
  <object id="920"
          shape="Bead-8d4ca0bf">
    <!-- fields of 920 -->
    <size>4</size>
  </object>
  <object id="921"
          shape="Bead-8d4ca0bf">
    <!-- fields of 921 -->
    <size>5</size>
  </object>
  <object id="922"
          shape="Bead-8d4ca0bf">
    <!-- fields of 922 -->
    <size>6</size>
  </object>
  <object id="923"
          shape="Bead-8d4ca0bf">
    <!-- fields of 923 -->
    <size>0</size>
  </object>
  <object id="924"
          shape="Bead-8d4ca0bf">
    <!-- fields of 924 -->
    <size>1</size>
  </object>
  <object id="925"
          shape="Bead-8d4ca0bf">
    <!-- fields of 925 -->
    <size>2</size>
  </object>
  <object id="926"
          shape="Bead-8d4ca0bf">
    <!-- fields of 926 -->
    <size>3</size>
  </object>
  <object id="927"
          shape="Bead-8d4ca0bf">
    <!-- fields of 927 -->
    <size>4</size>
  </object>
  <object id="928"
          shape="Bead-8d4ca0bf">
    <!-- fields of 928 -->
    <size>5</size>
  </object>
  <object id="929"
          shape="Bead-8d4ca0bf">
    <!-- fields of 929 -->
    <size>6</size>
  </object>
  <object id="930"
          shape="Bead-8d4ca0bf">
    <!-- fields of 930 -->
    <size>0</size>
  </object>
  <object id="931"
          shape="Bead-8d4ca0bf">
    <!-- fields of 931 -->
    <size>1</size>
  </object>
  <object id="932"
          shape="Bead-8d4ca0bf">
    <!-- fields of 932 -->
    <size>2</size>
  </object>
  <object id="933"
          shape="Bead-8d4ca0bf">
    <!-- fields of 933 -->
    <size>3</size>
  </object>
  <object id="934"
          shape="Bead-8d4ca0bf">
    <!-- fields of 934 -->
    <size>4</size>
  </object>
  <object id="935"
          shape="Bead-8d4ca0bf">
    <!-- fields of 935 -->
    <size>5</size>
  </object>
  <object id="936"
          shape="Bead-8d4ca0bf">
    <!-- fields of 936 -->
    <size>6</size>
  </object>
  <object id="937"
          shape="Bead-8d4ca0bf">
    <!-- fields of 937 -->
    <size>0</size>
  </object>
  <object id="938"
          shape="Bead-8d4ca0bf">
    <!-- fields of 938 -->
    <size>1</size>
  </object>
  <object id="939"
          shape="Bead-8d4ca0bf">
    <!-- fields of 939 -->
    <size>2</size>
  </object>
  <object id="940"
          shape="Bead-8d4ca0bf">
    <!-- fields of 940 -->
    <size>3</size>
  </object>
  <object id="941"
          shape="Bead-8d4ca0bf">
    <!-- fields of 941 -->
    <size>4</size>
  </object>
  <object id="942"
          shape="Bead-8d4ca0bf">
    <!-- fields of 942 -->
    <size>5</size>
  </object>
  <object id="943"
          shape="Bead-8d4ca0bf">
    <!-- fields of 943 -->
    <size>6</size>
  </object>
  <object id="944"
          shape="Bead-8d4ca0bf">
    <!-- fields of 944 -->
    <size>0</size>
  </object>
  <object id="945"
          shape="Bead-8d4ca0bf">
    <!-- fields of 945 -->
    <size>1</size>
  </object>
  <object id="946"
          shape="Bead-8d4ca0bf">
    <!-- fields of 946 -->
    <size>2</size>
  </object>
  <object id="947"
          shape="Bead-8d4ca0bf">
    <!-- fields of 947 -->
    <size>3</size>
  </object>
  <object id="948"
          shape="Bead-8d4ca0bf">
    <!-- fields of 948 -->
    <size>4</size>
  </object>
  <object id="949"
          shape="Bead-8d4ca0bf">
    <!-- fields of 949 -->
    <size>5</size>
  </object>
  <object id="950"
          shape="Bead-8d4ca0bf">
    <!-- fields of 950 -->
    <size>6</size>
  </object>
  <object id="951"
          shape="Bead-8d4ca0bf">
    <!-- fields of 951 -->
    <size>0</size>
  </object>
  <object id="952"
          shape="Bead-8d4ca0bf">
    <!-- fields of 952 -->
    <size>1</size>
  </object>
  <object id="953"
          shape="Bead-8d4ca0bf">
    <!-- fields of 953 -->
    <size>2</size>
  </object>
  <object id="954"
          shape="Bead-8d4ca0bf">
    <!-- fields of 954 -->
    <size>3</size>
  </object>
  <object id="955"
          shape="Bead-8d4ca0bf">
    <!-- fields of 955 -->
    <size>4</size>
  </object>
  <object id="956"
          shape="Bead-8d4ca0bf">
    <!-- fields of 956 -->
    <size>5</size>
  </object>
  <object id="957"
          shape="Bead-8d4ca0bf">
    <!-- fields of 957 -->
    <size>6</size>
  </object>
  <object id="958"
          shape="Bead-8d4ca0bf">
    <!-- fields of 958 -->
    <size>0</size>
  </object>
  <object id="959"
          shape="Bead-8d4ca0bf">
    <!-- fields of 959 -->
    <size>1</size>
  </object>
  <object id="960"
          shape="Bead-8d4ca0bf">
    <!-- fields of 960 -->
    <size>2</size>
  </object>
  <object id="961"
          shape="Bead-8d4ca0bf">
    <!-- fields of 961 -->
    <size>3</size>
  </object>
  <object id="962"
          shape="Bead-8d4ca0bf">
    <!-- fields of 962 -->
    <size>4</size>
  </object>
  <object id="963"
          shape="Bead-8d4ca0bf">
    <!-- fields of 963 -->
    <size>5</size>
  </object>
  <object id="964"
          shape="Bead-8d4ca0bf">
    <!-- fields of 964 -->
    <size>6</size>
  </object>
  <object id="965"
          shape="Bead-8d4ca0bf">
    <!-- fields of 965 -->
    <size>0</size>
  </object>
  <object id="966"
          shape="Bead-8d4ca0bf">
    <!-- fields of 966 -->
    <size>1</size>
  </object>
  <object id="967"
          shape="Bead-8d4ca0bf">
    <!-- fields of 967 -->
    <size>2</size>
  </object>
  <object id="968"
          shape="Bead-8d4ca0bf">
    <!-- fields of 968 -->
    <size>3</size>
  </object>
  <object id="969"
          shape="Bead-8d4ca0bf">
    <!-- fields of 969 -->
    <size>4</size>
  </object>
  <object id="970"
          shape="Bead-8d4ca0bf">
    <!-- fields of 970 -->
    <size>5</size>
  </object>
  <object id="971"
          shape="Bead-8d4ca0bf">
    <!-- fields of 971 -->
    <size>6</size>
  </object>
  <object id="972"
          shape="Bead-8d4ca0bf">
    <!-- fields of 972 -->
    <size>0</size>
  </object>
  <object id="973"
          shape="Bead-8d4ca0bf">
    <!-- fields of 973 -->
    <size>1</size>
  </object>
  <object id="974"
          shape="Bead-8d4ca0bf">
    <!-- fields of 974 -->
    <size>2</size>
  </object>
  <object id="975"
          shape="Bead-8d4ca0bf">
    <!-- fields of 975 -->
    <size>3</size>
  </object>
  <object id="976"
          shape="Bead-8d4ca0bf">
    <!-- fields of 976 -->
    <size>4</size>
  </object>
  <object id="977"
          shape="Bead-8d4ca0bf">
    <!-- fields of 977 -->
    <size>5</size>
  </object>
  <object id="978"
          shape="Bead-8d4ca0bf">
    <!-- fields of 978 -->
    <size>6</size>
  </object>
  <object id="979"
          shape="Bead-8d4ca0bf">
    <!-- fields of 979 -->
    <size>0</size>
  </object>
  <object id="980"
          shape="Bead-8d4ca0bf">
    <!-- fields of 980 -->
    <size>1</size>
  </object>
  <object id="981"
          shape="Bead-8d4ca0bf">
    <!-- fields of 981 -->
    <size>2</size>
  </object>
  <object id="982"
          shape="Bead-8d4ca0bf">
    <!-- fields of 982 -->
    <size>3</size>
  </object>
  <object id="983"
          shape="Bead-8d4ca0bf">
    <!-- fields of 983 -->
    <size>4</size>
  </object>
  <object id="984"
          shape="Bead-8d4ca0bf">
    <!-- fields of 984 -->
    <size>5</size>
  </object>
  <object id="985"
          shape="Bead-8d4ca0bf">
    <!-- fields of 985 -->
    <size>6</size>
  </object>
  <object id="986"
          shape="Bead-8d4ca0bf">
    <!-- fields of 986 -->
    <size>0</size>
  </object>
  <object id="987"
          shape="Bead-8d4ca0bf">
    <!-- fields of 987 -->
    <size>1</size>
  </object>
  <object id="988"
          shape="Bead-8d4ca0bf">
    <!-- fields of 988 -->
    <size>2</size>
  </object>
  <object id="989"
          shape="Bead-8d4ca0bf">
    <!-- fields of 989 -->
    <size>3</size>
  </object>
  <object id="990"
          shape="Bead-8d4ca0bf">
    <!-- fields of 990 -->
    <size>4</size>
  </object>
  <object id="991"
          shape="Bead-8d4ca0bf">
    <!-- fields of 991 -->
    <size>5</size>
  </object>
  <object id="992"
          shape="Bead-8d4ca0bf">
    <!-- fields of 992 -->
    <size>6</size>
  </object>
  <object id="993"
          shape="Bead-8d4ca0bf">
    <!-- fields of 993 -->
    <size>0</size>
  </object>
  <object id="994"
          shape="Bead-8d4ca0bf">
    <!-- fields of 994 -->
    <size>1</size>
  </object>
  <object id="995"
          shape="Bead-8d4ca0bf">
    <!-- fields of 995 -->
    <size>2</size>
  </object>
  <object id="996"
          shape="Bead-8d4ca0bf">
    <!-- fields of 996 -->
    <size>3</size>
  </object>
  <object id="997"
          shape="Bead-8d4ca0bf">
    <!-- fields of 997 -->
    <size>4</size>
  </object>
  <object id="998"
          shape="Bead-8d4ca0bf">
    <!-- fields of 998 -->
    <size>5</size>
  </object>
  <object id="999"
          shape="Bead-8d4ca0bf">
    <!-- fields of 999 -->
    <size>6</size>
  </object>
  <object id="1000"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1000 -->
    <size>0</size>
  </object>
  <object id="1001"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1001 -->
    <size>1</size>
  </object>
  <object id="1002"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1002 -->
    <size>2</size>
  </object>
  <object id="1003"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1003 -->
    <size>3</size>
  </object>
  <object id="1004"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1004 -->
    <size>4</size>
  </object>
  <object id="1005"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1005 -->
    <size>5</size>
  </object>
  <object id="1006"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1006 -->
    <size>6</size>
  </object>
  <object id="1007"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1007 -->
    <size>0</size>
  </object>
  <object id="1008"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1008 -->
    <size>1</size>
  </object>
  <object id="1009"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1009 -->
    <size>2</size>
  </object>
  <object id="1010"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1010 -->
    <size>3</size>
  </object>
  <object id="1011"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1011 -->
    <size>4</size>
  </object>
  <object id="1012"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1012 -->
    <size>5</size>
  </object>
  <object id="1013"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1013 -->
    <size>6</size>
  </object>
  <object id="1014"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1014 -->
    <size>0</size>
  </object>
  <object id="1015"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1015 -->
    <size>1</size>
  </object>
  <object id="1016"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1016 -->
    <size>2</size>
  </object>
  <object id="1017"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1017 -->
    <size>3</size>
  </object>
  <object id="1018"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1018 -->
    <size>4</size>
  </object>
  <object id="1019"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1019 -->
    <size>5</size>
  </object>
  <object id="1020"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1020 -->
    <size>6</size>
  </object>
  <object id="1021"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1021 -->
    <size>0</size>
  </object>
  <object id="1022"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1022 -->
    <size>1</size>
  </object>
  <object id="1023"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1023 -->
    <size>2</size>
  </object>
  <object id="1024"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1024 -->
    <size>3</size>
  </object>
  <object id="1025"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1025 -->
    <size>4</size>
  </object>
  <object id="1026"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1026 -->
    <size>5</size>
  </object>
  <object id="1027"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1027 -->
    <size>6</size>
  </object>
  <object id="1028"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1028 -->
    <size>0</size>
  </object>
  <object id="1029"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1029 -->
    <size>1</size>
  </object>
  <object id="1030"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1030 -->
    <size>2</size>
  </object>
  <object id="1031"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1031 -->
    <size>3</size>
  </object>
  <object id="1032"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1032 -->
    <size>4</size>
  </object>
  <object id="1033"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1033 -->
    <size>5</size>
  </object>
  <object id="1034"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1034 -->
    <size>6</size>
  </object>
  <object id="1035"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1035 -->
    <size>0</size>
  </object>
  <object id="1036"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1036 -->
    <size>1</size>
  </object>
  <object id="1037"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1037 -->
    <size>2</size>
  </object>
  <object id="1038"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1038 -->
    <size>3</size>
  </object>
  <object id="1039"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1039 -->
    <size>4</size>
  </object>
  <object id="1040"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1040 -->
    <size>5</size>
  </object>
  <object id="1041"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1041 -->
    <size>6</size>
  </object>
  <object id="1042"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1042 -->
    <size>0</size>
  </object>
  <object id="1043"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1043 -->
    <size>1</size>
  </object>
  <object id="1044"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1044 -->
    <size>2</size>
  </object>
  <object id="1045"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1045 -->
    <size>3</size>
  </object>
  <object id="1046"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1046 -->
    <size>4</size>
  </object>
  <object id="1047"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1047 -->
    <size>5</size>
  </object>
  <object id="1048"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1048 -->
    <size>6</size>
  </object>
  <object id="1049"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1049 -->
    <size>0</size>
  </object>
  <object id="1050"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1050 -->
    <size>1</size>
  </object>
  <object id="1051"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1051 -->
    <size>2</size>
  </object>
  <object id="1052"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1052 -->
    <size>3</size>
  </object>
  <object id="1053"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1053 -->
    <size>4</size>
  </object>
  <object id="1054"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1054 -->
    <size>5</size>
  </object>
  <object id="1055"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1055 -->
    <size>6</size>
  </object>
  <object id="1056"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1056 -->
    <size>0</size>
  </object>
  <object id="1057"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1057 -->
    <size>1</size>
  </object>
  <object id="1058"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1058 -->
    <size>2</size>
  </object>
  <object id="1059"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1059 -->
    <size>3</size>
  </object>
  <object id="1060"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1060 -->
    <size>4</size>
  </object>
  <object id="1061"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1061 -->
    <size>5</size>
  </object>
  <object id="1062"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1062 -->
    <size>6</size>
  </object>
  <object id="1063"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1063 -->
    <size>0</size>
  </object>
  <object id="1064"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1064 -->
    <size>1</size>
  </object>
  <object id="1065"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1065 -->
    <size>2</size>
  </object>
  <object id="1066"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1066 -->
    <size>3</size>
  </object>
  <object id="1067"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1067 -->
    <size>4</size>
  </object>
  <object id="1068"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1068 -->
    <size>5</size>
  </object>
  <object id="1069"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1069 -->
    <size>6</size>
  </object>
  <object id="1070"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1070 -->
    <size>0</size>
  </object>
  <object id="1071"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1071 -->
    <size>1</size>
  </object>
  <object id="1072"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1072 -->
    <size>2</size>
  </object>
  <object id="1073"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1073 -->
    <size>3</size>
  </object>
  <object id="1074"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1074 -->
    <size>4</size>
  </object>
  <object id="1075"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1075 -->
    <size>5</size>
  </object>
  <object id="1076"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1076 -->
    <size>6</size>
  </object>
  <object id="1077"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1077 -->
    <size>0</size>
  </object>
  <object id="1078"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1078 -->
    <size>1</size>
  </object>
  <object id="1079"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1079 -->
    <size>2</size>
  </object>
  <object id="1080"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1080 -->
    <size>3</size>
  </object>
  <object id="1081"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1081 -->
    <size>4</size>
  </object>
  <object id="1082"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1082 -->
    <size>5</size>
  </object>
  <object id="1083"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1083 -->
    <size>6</size>
  </object>
  <object id="1084"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1084 -->
    <size>0</size>
  </object>
  <object id="1085"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1085 -->
    <size>1</size>
  </object>
  <object id="1086"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1086 -->
    <size>2</size>
  </object>
  <object id="1087"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1087 -->
    <size>3</size>
  </object>
  <object id="1088"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1088 -->
    <size>4</size>
  </object>
  <object id="1089"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1089 -->
    <size>5</size>
  </object>
  <object id="1090"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1090 -->
    <size>6</size>
  </object>
  <object id="1091"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1091 -->
    <size>0</size>
  </object>
  <object id="1092"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1092 -->
    <size>1</size>
  </object>
  <object id="1093"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1093 -->
    <size>2</size>
  </object>
  <object id="1094"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1094 -->
    <size>3</size>
  </object>
  <object id="1095"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1095 -->
    <size>4</size>
  </object>
  <object id="1096"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1096 -->
    <size>5</size>
  </object>
  <object id="1097"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1097 -->
    <size>6</size>
  </object>
  <object id="1098"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1098 -->
    <size>0</size>
  </object>
  <object id="1099"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1099 -->
    <size>1</size>
  </object>
  <object id="1100"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1100 -->
    <size>2</size>
  </object>
  <object id="1101"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1101 -->
    <size>3</size>
  </object>
  <object id="1102"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1102 -->
    <size>4</size>
  </object>
  <object id="1103"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1103 -->
    <size>5</size>
  </object>
  <object id="1104"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1104 -->
    <size>6</size>
  </object>
  <object id="1105"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1105 -->
    <size>0</size>
  </object>
  <object id="1106"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1106 -->
    <size>1</size>
  </object>
  <object id="1107"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1107 -->
    <size>2</size>
  </object>
  <object id="1108"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1108 -->
    <size>3</size>
  </object>
  <object id="1109"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1109 -->
    <size>4</size>
  </object>
  <object id="1110"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1110 -->
    <size>5</size>
  </object>
  <object id="1111"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1111 -->
    <size>6</size>
  </object>
  <object id="1112"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1112 -->
    <size>0</size>
  </object>
  <object id="1113"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1113 -->
    <size>1</size>
  </object>
  <object id="1114"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1114 -->
    <size>2</size>
  </object>
  <object id="1115"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1115 -->
    <size>3</size>
  </object>
  <object id="1116"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1116 -->
    <size>4</size>
  </object>
  <object id="1117"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1117 -->
    <size>5</size>
  </object>
  <object id="1118"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1118 -->
    <size>6</size>
  </object>
  <object id="1119"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1119 -->
    <size>0</size>
  </object>
  <object id="1120"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1120 -->
    <size>1</size>
  </object>
  <object id="1121"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1121 -->
    <size>2</size>
  </object>
  <object id="1122"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1122 -->
    <size>3</size>
  </object>
  <object id="1123"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1123 -->
    <size>4</size>
  </object>
  <object id="1124"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1124 -->
    <size>5</size>
  </object>
  <object id="1125"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1125 -->
    <size>6</size>
  </object>
  <object id="1126"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1126 -->
    <size>0</size>
  </object>
  <object id="1127"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1127 -->
    <size>1</size>
  </object>
  <object id="1128"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1128 -->
    <size>2</size>
  </object>
  <object id="1129"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1129 -->
    <size>3</size>
  </object>
  <object id="1130"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1130 -->
    <size>4</size>
  </object>
  <object id="1131"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1131 -->
    <size>5</size>
  </object>
  <object id="1132"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1132 -->
    <size>6</size>
  </object>
  <object id="1133"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1133 -->
    <size>0</size>
  </object>
  <object id="1134"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1134 -->
    <size>1</size>
  </object>
  <object id="1135"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1135 -->
    <size>2</size>
  </object>
  <object id="1136"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1136 -->
    <size>3</size>
  </object>
  <object id="1137"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1137 -->
    <size>4</size>
  </object>
  <object id="1138"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1138 -->
    <size>5</size>
  </object>
  <object id="1139"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1139 -->
    <size>6</size>
  </object>
  <object id="1140"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1140 -->
    <size>0</size>
  </object>
  <object id="1141"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1141 -->
    <size>1</size>
  </object>
  <object id="1142"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1142 -->
    <size>2</size>
  </object>
  <object id="1143"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1143 -->
    <size>3</size>
  </object>
  <object id="1144"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1144 -->
    <size>4</size>
  </object>
  <object id="1145"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1145 -->
    <size>5</size>
  </object>
  <object id="1146"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1146 -->
    <size>6</size>
  </object>
  <object id="1147"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1147 -->
    <size>0</size>
  </object>
  <object id="1148"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1148 -->
    <size>1</size>
  </object>
  <object id="1149"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1149 -->
    <size>2</size>
  </object>
  <object id="1150"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1150 -->
    <size>3</size>
  </object>
  <object id="1151"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1151 -->
    <size>4</size>
  </object>
  <object id="1152"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1152 -->
    <size>5</size>
  </object>
  <object id="1153"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1153 -->
    <size>6</size>
  </object>
  <object id="1154"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1154 -->
    <size>0</size>
  </object>
  <object id="1155"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1155 -->
    <size>1</size>
  </object>
  <object id="1156"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1156 -->
    <size>2</size>
  </object>
  <object id="1157"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1157 -->
    <size>3</size>
  </object>
  <object id="1158"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1158 -->
    <size>4</size>
  </object>
  <object id="1159"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1159 -->
    <size>5</size>
  </object>
  <object id="1160"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1160 -->
    <size>6</size>
  </object>
  <object id="1161"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1161 -->
    <size>0</size>
  </object>
  <object id="1162"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1162 -->
    <size>1</size>
  </object>
  <object id="1163"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1163 -->
    <size>2</size>
  </object>
  <object id="1164"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1164 -->
    <size>3</size>
  </object>
  <object id="1165"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1165 -->
    <size>4</size>
  </object>
  <object id="1166"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1166 -->
    <size>5</size>
  </object>
  <object id="1167"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1167 -->
    <size>6</size>
  </object>
  <object id="1168"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1168 -->
    <size>0</size>
  </object>
  <object id="1169"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1169 -->
    <size>1</size>
  </object>
  <object id="1170"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1170 -->
    <size>2</size>
  </object>
  <object id="1171"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1171 -->
    <size>3</size>
  </object>
  <object id="1172"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1172 -->
    <size>4</size>
  </object>
  <object id="1173"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1173 -->
    <size>5</size>
  </object>
  <object id="1174"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1174 -->
    <size>6</size>
  </object>
  <object id="1175"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1175 -->
    <size>0</size>
  </object>
  <object id="1176"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1176 -->
    <size>1</size>
  </object>
  <object id="1177"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1177 -->
    <size>2</size>
  </object>
  <object id="1178"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1178 -->
    <size>3</size>
  </object>
  <object id="1179"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1179 -->
    <size>4</size>
  </object>
  <object id="1180"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1180 -->
    <size>5</size>
  </object>
  <object id="1181"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1181 -->
    <size>6</size>
  </object>
  <object id="1182"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1182 -->
    <size>0</size>
  </object>
  <object id="1183"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1183 -->
    <size>1</size>
  </object>
  <object id="1184"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1184 -->
    <size>2</size>
  </object>
  <object id="1185"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1185 -->
    <size>3</size>
  </object>
  <object id="1186"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1186 -->
    <size>4</size>
  </object>
  <object id="1187"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1187 -->
    <size>5</size>
  </object>
  <object id="1188"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1188 -->
    <size>6</size>
  </object>
  <object id="1189"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1189 -->
    <size>0</size>
  </object>
  <object id="1190"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1190 -->
    <size>1</size>
  </object>
  <object id="1191"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1191 -->
    <size>2</size>
  </object>
  <object id="1192"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1192 -->
    <size>3</size>
  </object>
  <object id="1193"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1193 -->
    <size>4</size>
  </object>
  <object id="1194"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1194 -->
    <size>5</size>
  </object>
  <object id="1195"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1195 -->
    <size>6</size>
  </object>
  <object id="1196"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1196 -->
    <size>0</size>
  </object>
  <object id="1197"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1197 -->
    <size>1</size>
  </object>
  <object id="1198"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1198 -->
    <size>2</size>
  </object>
  <object id="1199"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1199 -->
    <size>3</size>
  </object>
  <object id="1200"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1200 -->
    <size>4</size>
  </object>
  <object id="1201"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1201 -->
    <size>5</size>
  </object>
  <object id="1202"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1202 -->
    <size>6</size>
  </object>
  <object id="1203"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1203 -->
    <size>0</size>
  </object>
  <object id="1204"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1204 -->
    <size>1</size>
  </object>
  <object id="1205"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1205 -->
    <size>2</size>
  </object>
  <object id="1206"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1206 -->
    <size>3</size>
  </object>
  <object id="1207"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1207 -->
    <size>4</size>
  </object>
  <object id="1208"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1208 -->
    <size>5</size>
  </object>
  <object id="1209"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1209 -->
    <size>6</size>
  </object>
  <object id="1210"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1210 -->
    <size>0</size>
  </object>
  <object id="1211"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1211 -->
    <size>1</size>
  </object>
  <object id="1212"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1212 -->
    <size>2</size>
  </object>
  <object id="1213"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1213 -->
    <size>3</size>
  </object>
  <object id="1214"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1214 -->
    <size>4</size>
  </object>
  <object id="1215"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1215 -->
    <size>5</size>
  </object>
  <object id="1216"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1216 -->
    <size>6</size>
  </object>
  <object id="1217"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1217 -->
    <size>0</size>
  </object>
  <object id="1218"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1218 -->
    <size>1</size>
  </object>
  <object id="1219"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1219 -->
    <size>2</size>
  </object>
  <object id="1220"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1220 -->
    <size>3</size>
  </object>
  <object id="1221"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1221 -->
    <size>4</size>
  </object>
  <object id="1222"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1222 -->
    <size>5</size>
  </object>
  <object id="1223"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1223 -->
    <size>6</size>
  </object>
  <object id="1224"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1224 -->
    <size>0</size>
  </object>
  <object id="1225"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1225 -->
    <size>1</size>
  </object>
  <object id="1226"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1226 -->
    <size>2</size>
  </object>
  <object id="1227"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1227 -->
    <size>3</size>
  </object>
  <object id="1228"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1228 -->
    <size>4</size>
  </object>
  <object id="1229"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1229 -->
    <size>5</size>
  </object>
  <object id="1230"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1230 -->
    <size>6</size>
  </object>
  <object id="1231"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1231 -->
    <size>0</size>
  </object>
  <object id="1232"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1232 -->
    <size>1</size>
  </object>
  <object id="1233"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1233 -->
    <size>2</size>
  </object>
  <object id="1234"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1234 -->
    <size>3</size>
  </object>
  <object id="1235"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1235 -->
    <size>4</size>
  </object>
  <object id="1236"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1236 -->
    <size>5</size>
  </object>
  <object id="1237"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1237 -->
    <size>6</size>
  </object>
  <object id="1238"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1238 -->
    <size>0</size>
  </object>
  <object id="1239"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1239 -->
    <size>1</size>
  </object>
  <object id="1240"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1240 -->
    <size>2</size>
  </object>
  <object id="1241"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1241 -->
    <size>3</size>
  </object>
  <object id="1242"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1242 -->
    <size>4</size>
  </object>
  <object id="1243"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1243 -->
    <size>5</size>
  </object>
  <object id="1244"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1244 -->
    <size>6</size>
  </object>
  <object id="1245"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1245 -->
    <size>0</size>
  </object>
  <object id="1246"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1246 -->
    <size>1</size>
  </object>
  <object id="1247"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1247 -->
    <size>2</size>
  </object>
  <object id="1248"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1248 -->
    <size>3</size>
  </object>
  <object id="1249"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1249 -->
    <size>4</size>
  </object>
  <object id="1250"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1250 -->
    <size>5</size>
  </object>
  <object id="1251"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1251 -->
    <size>6</size>
  </object>
  <object id="1252"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1252 -->
    <size>0</size>
  </object>
  <object id="1253"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1253 -->
    <size>1</size>
  </object>
  <object id="1254"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1254 -->
    <size>2</size>
  </object>
  <object id="1255"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1255 -->
    <size>3</size>
  </object>
  <object id="1256"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1256 -->
    <size>4</size>
  </object>
  <object id="1257"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1257 -->
    <size>5</size>
  </object>
  <object id="1258"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1258 -->
    <size>6</size>
  </object>
  <object id="1259"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1259 -->
    <size>0</size>
  </object>
  <object id="1260"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1260 -->
    <size>1</size>
  </object>
  <object id="1261"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1261 -->
    <size>2</size>
  </object>
  <object id="1262"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1262 -->
    <size>3</size>
  </object>
  <object id="1263"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1263 -->
    <size>4</size>
  </object>
  <object id="1264"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1264 -->
    <size>5</size>
  </object>
  <object id="1265"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1265 -->
    <size>6</size>
  </object>
  <object id="1266"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1266 -->
    <size>0</size>
  </object>
  <object id="1267"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1267 -->
    <size>1</size>
  </object>
  <object id="1268"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1268 -->
    <size>2</size>
  </object>
  <object id="1269"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1269 -->
    <size>3</size>
  </object>
  <object id="1270"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1270 -->
    <size>4</size>
  </object>
  <object id="1271"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1271 -->
    <size>5</size>
  </object>
  <object id="1272"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1272 -->
    <size>6</size>
  </object>
  <object id="1273"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1273 -->
    <size>0</size>
  </object>
  <object id="1274"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1274 -->
    <size>1</size>
  </object>
  <object id="1275"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1275 -->
    <size>2</size>
  </object>
  <object id="1276"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1276 -->
    <size>3</size>
  </object>
  <object id="1277"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1277 -->
    <size>4</size>
  </object>
  <object id="1278"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1278 -->
    <size>5</size>
  </object>
  <object id="1279"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1279 -->
    <size>6</size>
  </object>
  <object id="1280"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1280 -->
    <size>0</size>
  </object>
  <object id="1281"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1281 -->
    <size>1</size>
  </object>
  <object id="1282"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1282 -->
    <size>2</size>
  </object>
  <object id="1283"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1283 -->
    <size>3</size>
  </object>
  <object id="1284"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1284 -->
    <size>4</size>
  </object>
  <object id="1285"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1285 -->
    <size>5</size>
  </object>
  <object id="1286"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1286 -->
    <size>6</size>
  </object>
  <object id="1287"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1287 -->
    <size>0</size>
  </object>
  <object id="1288"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1288 -->
    <size>1</size>
  </object>
  <object id="1289"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1289 -->
    <size>2</size>
  </object>
  <object id="1290"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1290 -->
    <size>3</size>
  </object>
  <object id="1291"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1291 -->
    <size>4</size>
  </object>
  <object id="1292"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1292 -->
    <size>5</size>
  </object>
  <object id="1293"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1293 -->
    <size>6</size>
  </object>
  <object id="1294"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1294 -->
    <size>0</size>
  </object>
  <object id="1295"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1295 -->
    <size>1</size>
  </object>
  <object id="1296"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1296 -->
    <size>2</size>
  </object>
  <object id="1297"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1297 -->
    <size>3</size>
  </object>
  <object id="1298"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1298 -->
    <size>4</size>
  </object>
  <object id="1299"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1299 -->
    <size>5</size>
  </object>
  <object id="1300"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1300 -->
    <size>6</size>
  </object>
  <object id="1301"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1301 -->
    <size>0</size>
  </object>
  <object id="1302"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1302 -->
    <size>1</size>
  </object>
  <object id="1303"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1303 -->
    <size>2</size>
  </object>
  <object id="1304"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1304 -->
    <size>3</size>
  </object>
  <object id="1305"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1305 -->
    <size>4</size>
  </object>
  <object id="1306"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1306 -->
    <size>5</size>
  </object>
  <object id="1307"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1307 -->
    <size>6</size>
  </object>
  <object id="1308"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1308 -->
    <size>0</size>
  </object>
  <object id="1309"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1309 -->
    <size>1</size>
  </object>
  <object id="1310"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1310 -->
    <size>2</size>
  </object>
  <object id="1311"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1311 -->
    <size>3</size>
  </object>
  <object id="1312"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1312 -->
    <size>4</size>
  </object>
  <object id="1313"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1313 -->
    <size>5</size>
  </object>
  <object id="1314"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1314 -->
    <size>6</size>
  </object>
  <object id="1315"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1315 -->
    <size>0</size>
  </object>
  <object id="1316"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1316 -->
    <size>1</size>
  </object>
  <object id="1317"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1317 -->
    <size>2</size>
  </object>
  <object id="1318"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1318 -->
    <size>3</size>
  </object>
  <object id="1319"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1319 -->
    <size>4</size>
  </object>
  <object id="1320"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1320 -->
    <size>5</size>
  </object>
  <object id="1321"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1321 -->
    <size>6</size>
  </object>
  <object id="1322"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1322 -->
    <size>0</size>
  </object>
  <object id="1323"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1323 -->
    <size>1</size>
  </object>
  <object id="1324"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1324 -->
    <size>2</size>
  </object>
  <object id="1325"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1325 -->
    <size>3</size>
  </object>
  <object id="1326"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1326 -->
    <size>4</size>
  </object>
  <object id="1327"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1327 -->
    <size>5</size>
  </object>
  <object id="1328"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1328 -->
    <size>6</size>
  </object>
  <object id="1329"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1329 -->
    <size>0</size>
  </object>
  <object id="1330"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1330 -->
    <size>1</size>
  </object>
  <object id="1331"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1331 -->
    <size>2</size>
  </object>
  <object id="1332"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1332 -->
    <size>3</size>
  </object>
  <object id="1333"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1333 -->
    <size>4</size>
  </object>
  <object id="1334"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1334 -->
    <size>5</size>
  </object>
  <object id="1335"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1335 -->
    <size>6</size>
  </object>
  <object id="1336"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1336 -->
    <size>0</size>
  </object>
  <object id="1337"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1337 -->
    <size>1</size>
  </object>
  <object id="1338"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1338 -->
    <size>2</size>
  </object>
  <object id="1339"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1339 -->
    <size>3</size>
  </object>
  <object id="1340"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1340 -->
    <size>4</size>
  </object>
  <object id="1341"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1341 -->
    <size>5</size>
  </object>
  <object id="1342"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1342 -->
    <size>6</size>
  </object>
  <object id="1343"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1343 -->
    <size>0</size>
  </object>
  <object id="1344"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1344 -->
    <size>1</size>
  </object>
  <object id="1345"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1345 -->
    <size>2</size>
  </object>
  <object id="1346"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1346 -->
    <size>3</size>
  </object>
  <object id="1347"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1347 -->
    <size>4</size>
  </object>
  <object id="1348"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1348 -->
    <size>5</size>
  </object>
  <object id="1349"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1349 -->
    <size>6</size>
  </object>
  <object id="1350"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1350 -->
    <size>0</size>
  </object>
  <object id="1351"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1351 -->
    <size>1</size>
  </object>
  <object id="1352"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1352 -->
    <size>2</size>
  </object>
  <object id="1353"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1353 -->
    <size>3</size>
  </object>
  <object id="1354"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1354 -->
    <size>4</size>
  </object>
  <object id="1355"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1355 -->
    <size>5</size>
  </object>
  <object id="1356"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1356 -->
    <size>6</size>
  </object>
  <object id="1357"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1357 -->
    <size>0</size>
  </object>
  <object id="1358"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1358 -->
    <size>1</size>
  </object>
  <object id="1359"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1359 -->
    <size>2</size>
  </object>
  <object id="1360"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1360 -->
    <size>3</size>
  </object>
  <object id="1361"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1361 -->
    <size>4</size>
  </object>
  <object id="1362"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1362 -->
    <size>5</size>
  </object>
  <object id="1363"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1363 -->
    <size>6</size>
  </object>
  <object id="1364"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1364 -->
    <size>0</size>
  </object>
  <object id="1365"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1365 -->
    <size>1</size>
  </object>
  <object id="1366"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1366 -->
    <size>2</size>
  </object>
  <object id="1367"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1367 -->
    <size>3</size>
  </object>
  <object id="1368"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1368 -->
    <size>4</size>
  </object>
  <object id="1369"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1369 -->
    <size>5</size>
  </object>
  <object id="1370"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1370 -->
    <size>6</size>
  </object>
  <object id="1371"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1371 -->
    <size>0</size>
  </object>
  <object id="1372"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1372 -->
    <size>1</size>
  </object>
  <object id="1373"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1373 -->
    <size>2</size>
  </object>
  <object id="1374"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1374 -->
    <size>3</size>
  </object>
  <object id="1375"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1375 -->
    <size>4</size>
  </object>
  <object id="1376"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1376 -->
    <size>5</size>
  </object>
  <object id="1377"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1377 -->
    <size>6</size>
  </object>
  <object id="1378"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1378 -->
    <size>0</size>
  </object>
  <object id="1379"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1379 -->
    <size>1</size>
  </object>
  <object id="1380"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1380 -->
    <size>2</size>
  </object>
  <object id="1381"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1381 -->
    <size>3</size>
  </object>
  <object id="1382"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1382 -->
    <size>4</size>
  </object>
  <object id="1383"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1383 -->
    <size>5</size>
  </object>
  <object id="1384"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1384 -->
    <size>6</size>
  </object>
  <object id="1385"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1385 -->
    <size>0</size>
  </object>
  <object id="1386"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1386 -->
    <size>1</size>
  </object>
  <object id="1387"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1387 -->
    <size>2</size>
  </object>
  <object id="1388"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1388 -->
    <size>3</size>
  </object>
  <object id="1389"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1389 -->
    <size>4</size>
  </object>
  <object id="1390"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1390 -->
    <size>5</size>
  </object>
  <object id="1391"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1391 -->
    <size>6</size>
  </object>
  <object id="1392"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1392 -->
    <size>0</size>
  </object>
  <object id="1393"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1393 -->
    <size>1</size>
  </object>
  <object id="1394"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1394 -->
    <size>2</size>
  </object>
  <object id="1395"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1395 -->
    <size>3</size>
  </object>
  <object id="1396"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1396 -->
    <size>4</size>
  </object>
  <object id="1397"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1397 -->
    <size>5</size>
  </object>
  <object id="1398"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1398 -->
    <size>6</size>
  </object>
  <object id="1399"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1399 -->
    <size>0</size>
  </object>
  <object id="1400"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1400 -->
    <size>1</size>
  </object>
  <object id="1401"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1401 -->
    <size>2</size>
  </object>
  <object id="1402"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1402 -->
    <size>3</size>
  </object>
  <object id="1403"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1403 -->
    <size>4</size>
  </object>
  <object id="1404"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1404 -->
    <size>5</size>
  </object>
  <object id="1405"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1405 -->
    <size>6</size>
  </object>
  <object id="1406"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1406 -->
    <size>0</size>
  </object>
  <object id="1407"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1407 -->
    <size>1</size>
  </object>
  <object id="1408"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1408 -->
    <size>2</size>
  </object>
  <object id="1409"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1409 -->
    <size>3</size>
  </object>
  <object id="1410"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1410 -->
    <size>4</size>
  </object>
  <object id="1411"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1411 -->
    <size>5</size>
  </object>
  <object id="1412"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1412 -->
    <size>6</size>
  </object>
  <object id="1413"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1413 -->
    <size>0</size>
  </object>
  <object id="1414"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1414 -->
    <size>1</size>
  </object>
  <object id="1415"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1415 -->
    <size>2</size>
  </object>
  <object id="1416"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1416 -->
    <size>3</size>
  </object>
  <object id="1417"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1417 -->
    <size>4</size>
  </object>
  <object id="1418"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1418 -->
    <size>5</size>
  </object>
  <object id="1419"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1419 -->
    <size>6</size>
  </object>
  <object id="1420"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1420 -->
    <size>0</size>
  </object>
  <object id="1421"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1421 -->
    <size>1</size>
  </object>
  <object id="1422"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1422 -->
    <size>2</size>
  </object>
  <object id="1423"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1423 -->
    <size>3</size>
  </object>
  <object id="1424"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1424 -->
    <size>4</size>
  </object>
  <object id="1425"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1425 -->
    <size>5</size>
  </object>
  <object id="1426"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1426 -->
    <size>6</size>
  </object>
  <object id="1427"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1427 -->
    <size>0</size>
  </object>
  <object id="1428"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1428 -->
    <size>1</size>
  </object>
  <object id="1429"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1429 -->
    <size>2</size>
  </object>
  <object id="1430"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1430 -->
    <size>3</size>
  </object>
  <object id="1431"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1431 -->
    <size>4</size>
  </object>
  <object id="1432"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1432 -->
    <size>5</size>
  </object>
  <object id="1433"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1433 -->
    <size>6</size>
  </object>
  <object id="1434"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1434 -->
    <size>0</size>
  </object>
  <object id="1435"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1435 -->
    <size>1</size>
  </object>
  <object id="1436"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1436 -->
    <size>2</size>
  </object>
  <object id="1437"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1437 -->
    <size>3</size>
  </object>
  <object id="1438"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1438 -->
    <size>4</size>
  </object>
  <object id="1439"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1439 -->
    <size>5</size>
  </object>
  <object id="1440"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1440 -->
    <size>6</size>
  </object>
  <object id="1441"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1441 -->
    <size>0</size>
  </object>
  <object id="1442"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1442 -->
    <size>1</size>
  </object>
  <object id="1443"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1443 -->
    <size>2</size>
  </object>
  <object id="1444"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1444 -->
    <size>3</size>
  </object>
  <object id="1445"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1445 -->
    <size>4</size>
  </object>
  <object id="1446"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1446 -->
    <size>5</size>
  </object>
  <object id="1447"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1447 -->
    <size>6</size>
  </object>
  <object id="1448"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1448 -->
    <size>0</size>
  </object>
  <object id="1449"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1449 -->
    <size>1</size>
  </object>
  <object id="1450"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1450 -->
    <size>2</size>
  </object>
  <object id="1451"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1451 -->
    <size>3</size>
  </object>
  <object id="1452"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1452 -->
    <size>4</size>
  </object>
  <object id="1453"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1453 -->
    <size>5</size>
  </object>
  <object id="1454"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1454 -->
    <size>6</size>
  </object>
  <object id="1455"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1455 -->
    <size>0</size>
  </object>
  <object id="1456"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1456 -->
    <size>1</size>
  </object>
  <object id="1457"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1457 -->
    <size>2</size>
  </object>
  <object id="1458"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1458 -->
    <size>3</size>
  </object>
  <object id="1459"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1459 -->
    <size>4</size>
  </object>
  <object id="1460"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1460 -->
    <size>5</size>
  </object>
  <object id="1461"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1461 -->
    <size>6</size>
  </object>
  <object id="1462"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1462 -->
    <size>0</size>
  </object>
  <object id="1463"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1463 -->
    <size>1</size>
  </object>
  <object id="1464"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1464 -->
    <size>2</size>
  </object>
  <object id="1465"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1465 -->
    <size>3</size>
  </object>
  <object id="1466"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1466 -->
    <size>4</size>
  </object>
  <object id="1467"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1467 -->
    <size>5</size>
  </object>
  <object id="1468"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1468 -->
    <size>6</size>
  </object>
  <object id="1469"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1469 -->
    <size>0</size>
  </object>
  <object id="1470"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1470 -->
    <size>1</size>
  </object>
  <object id="1471"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1471 -->
    <size>2</size>
  </object>
  <object id="1472"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1472 -->
    <size>3</size>
  </object>
  <object id="1473"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1473 -->
    <size>4</size>
  </object>
  <object id="1474"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1474 -->
    <size>5</size>
  </object>
  <object id="1475"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1475 -->
    <size>6</size>
  </object>
  <object id="1476"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1476 -->
    <size>0</size>
  </object>
  <object id="1477"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1477 -->
    <size>1</size>
  </object>
  <object id="1478"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1478 -->
    <size>2</size>
  </object>
  <object id="1479"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1479 -->
    <size>3</size>
  </object>
  <object id="1480"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1480 -->
    <size>4</size>
  </object>
  <object id="1481"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1481 -->
    <size>5</size>
  </object>
  <object id="1482"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1482 -->
    <size>6</size>
  </object>
  <object id="1483"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1483 -->
    <size>0</size>
  </object>
  <object id="1484"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1484 -->
    <size>1</size>
  </object>
  <object id="1485"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1485 -->
    <size>2</size>
  </object>
  <object id="1486"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1486 -->
    <size>3</size>
  </object>
  <object id="1487"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1487 -->
    <size>4</size>
  </object>
  <object id="1488"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1488 -->
    <size>5</size>
  </object>
  <object id="1489"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1489 -->
    <size>6</size>
  </object>
  <object id="1490"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1490 -->
    <size>0</size>
  </object>
  <object id="1491"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1491 -->
    <size>1</size>
  </object>
  <object id="1492"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1492 -->
    <size>2</size>
  </object>
  <object id="1493"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1493 -->
    <size>3</size>
  </object>
  <object id="1494"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1494 -->
    <size>4</size>
  </object>
  <object id="1495"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1495 -->
    <size>5</size>
  </object>
  <object id="1496"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1496 -->
    <size>6</size>
  </object>
  <object id="1497"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1497 -->
    <size>0</size>
  </object>
  <object id="1498"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1498 -->
    <size>1</size>
  </object>
  <object id="1499"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1499 -->
    <size>2</size>
  </object>
  <object id="1500"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1500 -->
    <size>3</size>
  </object>
  <object id="1501"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1501 -->
    <size>4</size>
  </object>
  <object id="1502"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1502 -->
    <size>5</size>
  </object>
  <object id="1503"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1503 -->
    <size>6</size>
  </object>
  <object id="1504"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1504 -->
    <size>0</size>
  </object>
  <object id="1505"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1505 -->
    <size>1</size>
  </object>
  <object id="1506"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1506 -->
    <size>2</size>
  </object>
  <object id="1507"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1507 -->
    <size>3</size>
  </object>
  <object id="1508"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1508 -->
    <size>4</size>
  </object>
  <object id="1509"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1509 -->
    <size>5</size>
  </object>
  <object id="1510"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1510 -->
    <size>6</size>
  </object>
  <object id="1511"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1511 -->
    <size>0</size>
  </object>
  <object id="1512"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1512 -->
    <size>1</size>
  </object>
  <object id="1513"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1513 -->
    <size>2</size>
  </object>
  <object id="1514"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1514 -->
    <size>3</size>
  </object>
  <object id="1515"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1515 -->
    <size>4</size>
  </object>
  <object id="1516"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1516 -->
    <size>5</size>
  </object>
  <object id="1517"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1517 -->
    <size>6</size>
  </object>
  <object id="1518"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1518 -->
    <size>0</size>
  </object>
  <object id="1519"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1519 -->
    <size>1</size>
  </object>
  <object id="1520"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1520 -->
    <size>2</size>
  </object>
  <object id="1521"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1521 -->
    <size>3</size>
  </object>
  <object id="1522"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1522 -->
    <size>4</size>
  </object>
  <object id="1523"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1523 -->
    <size>5</size>
  </object>
  <object id="1524"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1524 -->
    <size>6</size>
  </object>
  <object id="1525"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1525 -->
    <size>0</size>
  </object>
  <object id="1526"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1526 -->
    <size>1</size>
  </object>
  <object id="1527"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1527 -->
    <size>2</size>
  </object>
  <object id="1528"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1528 -->
    <size>3</size>
  </object>
  <object id="1529"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1529 -->
    <size>4</size>
  </object>
  <object id="1530"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1530 -->
    <size>5</size>
  </object>
  <object id="1531"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1531 -->
    <size>6</size>
  </object>
  <object id="1532"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1532 -->
    <size>0</size>
  </object>
  <object id="1533"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1533 -->
    <size>1</size>
  </object>
  <object id="1534"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1534 -->
    <size>2</size>
  </object>
  <object id="1535"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1535 -->
    <size>3</size>
  </object>
  <object id="1536"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1536 -->
    <size>4</size>
  </object>
  <object id="1537"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1537 -->
    <size>5</size>
  </object>
  <object id="1538"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1538 -->
    <size>6</size>
  </object>
  <object id="1539"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1539 -->
    <size>0</size>
  </object>
  <object id="1540"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1540 -->
    <size>1</size>
  </object>
  <object id="1541"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1541 -->
    <size>2</size>
  </object>
  <object id="1542"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1542 -->
    <size>3</size>
  </object>
  <object id="1543"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1543 -->
    <size>4</size>
  </object>
  <object id="1544"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1544 -->
    <size>5</size>
  </object>
  <object id="1545"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1545 -->
    <size>6</size>
  </object>
  <object id="1546"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1546 -->
    <size>0</size>
  </object>
  <object id="1547"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1547 -->
    <size>1</size>
  </object>
  <object id="1548"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1548 -->
    <size>2</size>
  </object>
  <object id="1549"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1549 -->
    <size>3</size>
  </object>
  <object id="1550"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1550 -->
    <size>4</size>
  </object>
  <object id="1551"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1551 -->
    <size>5</size>
  </object>
  <object id="1552"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1552 -->
    <size>6</size>
  </object>
  <object id="1553"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1553 -->
    <size>0</size>
  </object>
  <object id="1554"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1554 -->
    <size>1</size>
  </object>
  <object id="1555"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1555 -->
    <size>2</size>
  </object>
  <object id="1556"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1556 -->
    <size>3</size>
  </object>
  <object id="1557"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1557 -->
    <size>4</size>
  </object>
  <object id="1558"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1558 -->
    <size>5</size>
  </object>
  <object id="1559"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1559 -->
    <size>6</size>
  </object>
  <object id="1560"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1560 -->
    <size>0</size>
  </object>
  <object id="1561"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1561 -->
    <size>1</size>
  </object>
  <object id="1562"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1562 -->
    <size>2</size>
  </object>
  <object id="1563"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1563 -->
    <size>3</size>
  </object>
  <object id="1564"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1564 -->
    <size>4</size>
  </object>
  <object id="1565"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1565 -->
    <size>5</size>
  </object>
  <object id="1566"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1566 -->
    <size>6</size>
  </object>
  <object id="1567"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1567 -->
    <size>0</size>
  </object>
  <object id="1568"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1568 -->
    <size>1</size>
  </object>
  <object id="1569"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1569 -->
    <size>2</size>
  </object>
  <object id="1570"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1570 -->
    <size>3</size>
  </object>
  <object id="1571"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1571 -->
    <size>4</size>
  </object>
  <object id="1572"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1572 -->
    <size>5</size>
  </object>
  <object id="1573"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1573 -->
    <size>6</size>
  </object>
  <object id="1574"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1574 -->
    <size>0</size>
  </object>
  <object id="1575"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1575 -->
    <size>1</size>
  </object>
  <object id="1576"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1576 -->
    <size>2</size>
  </object>
  <object id="1577"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1577 -->
    <size>3</size>
  </object>
  <object id="1578"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1578 -->
    <size>4</size>
  </object>
  <object id="1579"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1579 -->
    <size>5</size>
  </object>
  <object id="1580"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1580 -->
    <size>6</size>
  </object>
  <object id="1581"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1581 -->
    <size>0</size>
  </object>
  <object id="1582"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1582 -->
    <size>1</size>
  </object>
  <object id="1583"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1583 -->
    <size>2</size>
  </object>
  <object id="1584"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1584 -->
    <size>3</size>
  </object>
  <object id="1585"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1585 -->
    <size>4</size>
  </object>
  <object id="1586"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1586 -->
    <size>5</size>
  </object>
  <object id="1587"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1587 -->
    <size>6</size>
  </object>
  <object id="1588"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1588 -->
    <size>0</size>
  </object>
  <object id="1589"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1589 -->
    <size>1</size>
  </object>
  <object id="1590"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1590 -->
    <size>2</size>
  </object>
  <object id="1591"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1591 -->
    <size>3</size>
  </object>
  <object id="1592"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1592 -->
    <size>4</size>
  </object>
  <object id="1593"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1593 -->
    <size>5</size>
  </object>
  <object id="1594"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1594 -->
    <size>6</size>
  </object>
  <object id="1595"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1595 -->
    <size>0</size>
  </object>
  <object id="1596"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1596 -->
    <size>1</size>
  </object>
  <object id="1597"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1597 -->
    <size>2</size>
  </object>
  <object id="1598"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1598 -->
    <size>3</size>
  </object>
  <object id="1599"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1599 -->
    <size>4</size>
  </object>
  <object id="1600"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1600 -->
    <size>5</size>
  </object>
  <object id="1601"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1601 -->
    <size>6</size>
  </object>
  <object id="1602"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1602 -->
    <size>0</size>
  </object>
  <object id="1603"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1603 -->
    <size>1</size>
  </object>
  <object id="1604"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1604 -->
    <size>2</size>
  </object>
  <object id="1605"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1605 -->
    <size>3</size>
  </object>
  <object id="1606"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1606 -->
    <size>4</size>
  </object>
  <object id="1607"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1607 -->
    <size>5</size>
  </object>
  <object id="1608"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1608 -->
    <size>6</size>
  </object>
  <object id="1609"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1609 -->
    <size>0</size>
  </object>
  <object id="1610"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1610 -->
    <size>1</size>
  </object>
  <object id="1611"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1611 -->
    <size>2</size>
  </object>
  <object id="1612"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1612 -->
    <size>3</size>
  </object>
  <object id="1613"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1613 -->
    <size>4</size>
  </object>
  <object id="1614"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1614 -->
    <size>5</size>
  </object>
  <object id="1615"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1615 -->
    <size>6</size>
  </object>
  <object id="1616"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1616 -->
    <size>0</size>
  </object>
  <object id="1617"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1617 -->
    <size>1</size>
  </object>
  <object id="1618"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1618 -->
    <size>2</size>
  </object>
  <object id="1619"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1619 -->
    <size>3</size>
  </object>
  <object id="1620"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1620 -->
    <size>4</size>
  </object>
  <object id="1621"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1621 -->
    <size>5</size>
  </object>
  <object id="1622"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1622 -->
    <size>6</size>
  </object>
  <object id="1623"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1623 -->
    <size>0</size>
  </object>
  <object id="1624"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1624 -->
    <size>1</size>
  </object>
  <object id="1625"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1625 -->
    <size>2</size>
  </object>
  <object id="1626"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1626 -->
    <size>3</size>
  </object>
  <object id="1627"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1627 -->
    <size>4</size>
  </object>
  <object id="1628"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1628 -->
    <size>5</size>
  </object>
  <object id="1629"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1629 -->
    <size>6</size>
  </object>
  <object id="1630"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1630 -->
    <size>0</size>
  </object>
  <object id="1631"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1631 -->
    <size>1</size>
  </object>
  <object id="1632"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1632 -->
    <size>2</size>
  </object>
  <object id="1633"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1633 -->
    <size>3</size>
  </object>
  <object id="1634"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1634 -->
    <size>4</size>
  </object>
  <object id="1635"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1635 -->
    <size>5</size>
  </object>
  <object id="1636"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1636 -->
    <size>6</size>
  </object>
  <object id="1637"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1637 -->
    <size>0</size>
  </object>
  <object id="1638"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1638 -->
    <size>1</size>
  </object>
  <object id="1639"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1639 -->
    <size>2</size>
  </object>
  <object id="1640"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1640 -->
    <size>3</size>
  </object>
  <object id="1641"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1641 -->
    <size>4</size>
  </object>
  <object id="1642"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1642 -->
    <size>5</size>
  </object>
  <object id="1643"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1643 -->
    <size>6</size>
  </object>
  <object id="1644"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1644 -->
    <size>0</size>
  </object>
  <object id="1645"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1645 -->
    <size>1</size>
  </object>
  <object id="1646"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1646 -->
    <size>2</size>
  </object>
  <object id="1647"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1647 -->
    <size>3</size>
  </object>
  <object id="1648"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1648 -->
    <size>4</size>
  </object>
  <object id="1649"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1649 -->
    <size>5</size>
  </object>
  <object id="1650"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1650 -->
    <size>6</size>
  </object>
  <object id="1651"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1651 -->
    <size>0</size>
  </object>
  <object id="1652"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1652 -->
    <size>1</size>
  </object>
  <object id="1653"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1653 -->
    <size>2</size>
  </object>
  <object id="1654"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1654 -->
    <size>3</size>
  </object>
  <object id="1655"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1655 -->
    <size>4</size>
  </object>
  <object id="1656"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1656 -->
    <size>5</size>
  </object>
  <object id="1657"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1657 -->
    <size>6</size>
  </object>
  <object id="1658"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1658 -->
    <size>0</size>
  </object>
  <object id="1659"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1659 -->
    <size>1</size>
  </object>
  <object id="1660"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1660 -->
    <size>2</size>
  </object>
  <object id="1661"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1661 -->
    <size>3</size>
  </object>
  <object id="1662"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1662 -->
    <size>4</size>
  </object>
  <object id="1663"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1663 -->
    <size>5</size>
  </object>
  <object id="1664"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1664 -->
    <size>6</size>
  </object>
  <object id="1665"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1665 -->
    <size>0</size>
  </object>
  <object id="1666"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1666 -->
    <size>1</size>
  </object>
  <object id="1667"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1667 -->
    <size>2</size>
  </object>
  <object id="1668"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1668 -->
    <size>3</size>
  </object>
  <object id="1669"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1669 -->
    <size>4</size>
  </object>
  <object id="1670"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1670 -->
    <size>5</size>
  </object>
  <object id="1671"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1671 -->
    <size>6</size>
  </object>
  <object id="1672"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1672 -->
    <size>0</size>
  </object>
  <object id="1673"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1673 -->
    <size>1</size>
  </object>
  <object id="1674"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1674 -->
    <size>2</size>
  </object>
  <object id="1675"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1675 -->
    <size>3</size>
  </object>
  <object id="1676"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1676 -->
    <size>4</size>
  </object>
  <object id="1677"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1677 -->
    <size>5</size>
  </object>
  <object id="1678"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1678 -->
    <size>6</size>
  </object>
  <object id="1679"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1679 -->
    <size>0</size>
  </object>
  <object id="1680"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1680 -->
    <size>1</size>
  </object>
  <object id="1681"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1681 -->
    <size>2</size>
  </object>
  <object id="1682"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1682 -->
    <size>3</size>
  </object>
  <object id="1683"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1683 -->
    <size>4</size>
  </object>
  <object id="1684"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1684 -->
    <size>5</size>
  </object>
  <object id="1685"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1685 -->
    <size>6</size>
  </object>
  <object id="1686"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1686 -->
    <size>0</size>
  </object>
  <object id="1687"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1687 -->
    <size>1</size>
  </object>
  <object id="1688"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1688 -->
    <size>2</size>
  </object>
  <object id="1689"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1689 -->
    <size>3</size>
  </object>
  <object id="1690"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1690 -->
    <size>4</size>
  </object>
  <object id="1691"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1691 -->
    <size>5</size>
  </object>
  <object id="1692"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1692 -->
    <size>6</size>
  </object>
  <object id="1693"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1693 -->
    <size>0</size>
  </object>
  <object id="1694"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1694 -->
    <size>1</size>
  </object>
  <object id="1695"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1695 -->
    <size>2</size>
  </object>
  <object id="1696"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1696 -->
    <size>3</size>
  </object>
  <object id="1697"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1697 -->
    <size>4</size>
  </object>
  <object id="1698"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1698 -->
    <size>5</size>
  </object>
  <object id="1699"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1699 -->
    <size>6</size>
  </object>
  <object id="1700"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1700 -->
    <size>0</size>
  </object>
  <object id="1701"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1701 -->
    <size>1</size>
  </object>
  <object id="1702"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1702 -->
    <size>2</size>
  </object>
  <object id="1703"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1703 -->
    <size>3</size>
  </object>
  <object id="1704"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1704 -->
    <size>4</size>
  </object>
  <object id="1705"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1705 -->
    <size>5</size>
  </object>
  <object id="1706"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1706 -->
    <size>6</size>
  </object>
  <object id="1707"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1707 -->
    <size>0</size>
  </object>
  <object id="1708"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1708 -->
    <size>1</size>
  </object>
  <object id="1709"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1709 -->
    <size>2</size>
  </object>
  <object id="1710"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1710 -->
    <size>3</size>
  </object>
  <object id="1711"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1711 -->
    <size>4</size>
  </object>
  <object id="1712"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1712 -->
    <size>5</size>
  </object>
  <object id="1713"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1713 -->
    <size>6</size>
  </object>
  <object id="1714"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1714 -->
    <size>0</size>
  </object>
  <object id="1715"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1715 -->
    <size>1</size>
  </object>
  <object id="1716"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1716 -->
    <size>2</size>
  </object>
  <object id="1717"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1717 -->
    <size>3</size>
  </object>
  <object id="1718"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1718 -->
    <size>4</size>
  </object>
  <object id="1719"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1719 -->
    <size>5</size>
  </object>
  <object id="1720"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1720 -->
    <size>6</size>
  </object>
  <object id="1721"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1721 -->
    <size>0</size>
  </object>
  <object id="1722"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1722 -->
    <size>1</size>
  </object>
  <object id="1723"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1723 -->
    <size>2</size>
  </object>
  <object id="1724"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1724 -->
    <size>3</size>
  </object>
  <object id="1725"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1725 -->
    <size>4</size>
  </object>
  <object id="1726"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1726 -->
    <size>5</size>
  </object>
  <object id="1727"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1727 -->
    <size>6</size>
  </object>
  <object id="1728"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1728 -->
    <size>0</size>
  </object>
  <object id="1729"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1729 -->
    <size>1</size>
  </object>
  <object id="1730"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1730 -->
    <size>2</size>
  </object>
  <object id="1731"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1731 -->
    <size>3</size>
  </object>
  <object id="1732"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1732 -->
    <size>4</size>
  </object>
  <object id="1733"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1733 -->
    <size>5</size>
  </object>
  <object id="1734"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1734 -->
    <size>6</size>
  </object>
  <object id="1735"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1735 -->
    <size>0</size>
  </object>
  <object id="1736"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1736 -->
    <size>1</size>
  </object>
  <object id="1737"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1737 -->
    <size>2</size>
  </object>
  <object id="1738"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1738 -->
    <size>3</size>
  </object>
  <object id="1739"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1739 -->
    <size>4</size>
  </object>
  <object id="1740"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1740 -->
    <size>5</size>
  </object>
  <object id="1741"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1741 -->
    <size>6</size>
  </object>
  <object id="1742"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1742 -->
    <size>0</size>
  </object>
  <object id="1743"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1743 -->
    <size>1</size>
  </object>
  <object id="1744"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1744 -->
    <size>2</size>
  </object>
  <object id="1745"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1745 -->
    <size>3</size>
  </object>
  <object id="1746"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1746 -->
    <size>4</size>
  </object>
  <object id="1747"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1747 -->
    <size>5</size>
  </object>
  <object id="1748"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1748 -->
    <size>6</size>
  </object>
  <object id="1749"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1749 -->
    <size>0</size>
  </object>
  <object id="1750"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1750 -->
    <size>1</size>
  </object>
  <object id="1751"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1751 -->
    <size>2</size>
  </object>
  <object id="1752"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1752 -->
    <size>3</size>
  </object>
  <object id="1753"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1753 -->
    <size>4</size>
  </object>
  <object id="1754"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1754 -->
    <size>5</size>
  </object>
  <object id="1755"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1755 -->
    <size>6</size>
  </object>
  <object id="1756"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1756 -->
    <size>0</size>
  </object>
  <object id="1757"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1757 -->
    <size>1</size>
  </object>
  <object id="1758"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1758 -->
    <size>2</size>
  </object>
  <object id="1759"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1759 -->
    <size>3</size>
  </object>
  <object id="1760"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1760 -->
    <size>4</size>
  </object>
  <object id="1761"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1761 -->
    <size>5</size>
  </object>
  <object id="1762"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1762 -->
    <size>6</size>
  </object>
  <object id="1763"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1763 -->
    <size>0</size>
  </object>
  <object id="1764"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1764 -->
    <size>1</size>
  </object>
  <object id="1765"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1765 -->
    <size>2</size>
  </object>
  <object id="1766"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1766 -->
    <size>3</size>
  </object>
  <object id="1767"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1767 -->
    <size>4</size>
  </object>
  <object id="1768"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1768 -->
    <size>5</size>
  </object>
  <object id="1769"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1769 -->
    <size>6</size>
  </object>
  <object id="1770"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1770 -->
    <size>0</size>
  </object>
  <object id="1771"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1771 -->
    <size>1</size>
  </object>
  <object id="1772"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1772 -->
    <size>2</size>
  </object>
  <object id="1773"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1773 -->
    <size>3</size>
  </object>
  <object id="1774"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1774 -->
    <size>4</size>
  </object>
  <object id="1775"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1775 -->
    <size>5</size>
  </object>
  <object id="1776"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1776 -->
    <size>6</size>
  </object>
  <object id="1777"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1777 -->
    <size>0</size>
  </object>
  <object id="1778"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1778 -->
    <size>1</size>
  </object>
  <object id="1779"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1779 -->
    <size>2</size>
  </object>
  <object id="1780"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1780 -->
    <size>3</size>
  </object>
  <object id="1781"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1781 -->
    <size>4</size>
  </object>
  <object id="1782"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1782 -->
    <size>5</size>
  </object>
  <object id="1783"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1783 -->
    <size>6</size>
  </object>
  <object id="1784"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1784 -->
    <size>0</size>
  </object>
  <object id="1785"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1785 -->
    <size>1</size>
  </object>
  <object id="1786"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1786 -->
    <size>2</size>
  </object>
  <object id="1787"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1787 -->
    <size>3</size>
  </object>
  <object id="1788"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1788 -->
    <size>4</size>
  </object>
  <object id="1789"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1789 -->
    <size>5</size>
  </object>
  <object id="1790"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1790 -->
    <size>6</size>
  </object>
  <object id="1791"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1791 -->
    <size>0</size>
  </object>
  <object id="1792"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1792 -->
    <size>1</size>
  </object>
  <object id="1793"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1793 -->
    <size>2</size>
  </object>
  <object id="1794"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1794 -->
    <size>3</size>
  </object>
  <object id="1795"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1795 -->
    <size>4</size>
  </object>
  <object id="1796"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1796 -->
    <size>5</size>
  </object>
  <object id="1797"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1797 -->
    <size>6</size>
  </object>
  <object id="1798"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1798 -->
    <size>0</size>
  </object>
  <object id="1799"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1799 -->
    <size>1</size>
  </object>
  <object id="1800"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1800 -->
    <size>2</size>
  </object>
  <object id="1801"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1801 -->
    <size>3</size>
  </object>
  <object id="1802"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1802 -->
    <size>4</size>
  </object>
  <object id="1803"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1803 -->
    <size>5</size>
  </object>
  <object id="1804"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1804 -->
    <size>6</size>
  </object>
  <object id="1805"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1805 -->
    <size>0</size>
  </object>
  <object id="1806"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1806 -->
    <size>1</size>
  </object>
  <object id="1807"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1807 -->
    <size>2</size>
  </object>
  <object id="1808"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1808 -->
    <size>3</size>
  </object>
  <object id="1809"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1809 -->
    <size>4</size>
  </object>
  <object id="1810"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1810 -->
    <size>5</size>
  </object>
  <object id="1811"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1811 -->
    <size>6</size>
  </object>
  <object id="1812"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1812 -->
    <size>0</size>
  </object>
  <object id="1813"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1813 -->
    <size>1</size>
  </object>
  <object id="1814"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1814 -->
    <size>2</size>
  </object>
  <object id="1815"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1815 -->
    <size>3</size>
  </object>
  <object id="1816"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1816 -->
    <size>4</size>
  </object>
  <object id="1817"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1817 -->
    <size>5</size>
  </object>
  <object id="1818"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1818 -->
    <size>6</size>
  </object>
  <object id="1819"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1819 -->
    <size>0</size>
  </object>
  <object id="1820"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1820 -->
    <size>1</size>
  </object>
  <object id="1821"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1821 -->
    <size>2</size>
  </object>
  <object id="1822"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1822 -->
    <size>3</size>
  </object>
  <object id="1823"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1823 -->
    <size>4</size>
  </object>
  <object id="1824"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1824 -->
    <size>5</size>
  </object>
  <object id="1825"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1825 -->
    <size>6</size>
  </object>
  <object id="1826"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1826 -->
    <size>0</size>
  </object>
  <object id="1827"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1827 -->
    <size>1</size>
  </object>
  <object id="1828"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1828 -->
    <size>2</size>
  </object>
  <object id="1829"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1829 -->
    <size>3</size>
  </object>
  <object id="1830"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1830 -->
    <size>4</size>
  </object>
  <object id="1831"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1831 -->
    <size>5</size>
  </object>
  <object id="1832"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1832 -->
    <size>6</size>
  </object>
  <object id="1833"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1833 -->
    <size>0</size>
  </object>
  <object id="1834"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1834 -->
    <size>1</size>
  </object>
  <object id="1835"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1835 -->
    <size>2</size>
  </object>
  <object id="1836"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1836 -->
    <size>3</size>
  </object>
  <object id="1837"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1837 -->
    <size>4</size>
  </object>
  <object id="1838"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1838 -->
    <size>5</size>
  </object>
  <object id="1839"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1839 -->
    <size>6</size>
  </object>
  <object id="1840"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1840 -->
    <size>0</size>
  </object>
  <object id="1841"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1841 -->
    <size>1</size>
  </object>
  <object id="1842"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1842 -->
    <size>2</size>
  </object>
  <object id="1843"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1843 -->
    <size>3</size>
  </object>
  <object id="1844"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1844 -->
    <size>4</size>
  </object>
  <object id="1845"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1845 -->
    <size>5</size>
  </object>
  <object id="1846"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1846 -->
    <size>6</size>
  </object>
  <object id="1847"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1847 -->
    <size>0</size>
  </object>
  <object id="1848"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1848 -->
    <size>1</size>
  </object>
  <object id="1849"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1849 -->
    <size>2</size>
  </object>
  <object id="1850"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1850 -->
    <size>3</size>
  </object>
  <object id="1851"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1851 -->
    <size>4</size>
  </object>
  <object id="1852"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1852 -->
    <size>5</size>
  </object>
  <object id="1853"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1853 -->
    <size>6</size>
  </object>
  <object id="1854"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1854 -->
    <size>0</size>
  </object>
  <object id="1855"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1855 -->
    <size>1</size>
  </object>
  <object id="1856"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1856 -->
    <size>2</size>
  </object>
  <object id="1857"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1857 -->
    <size>3</size>
  </object>
  <object id="1858"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1858 -->
    <size>4</size>
  </object>
  <object id="1859"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1859 -->
    <size>5</size>
  </object>
  <object id="1860"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1860 -->
    <size>6</size>
  </object>
  <object id="1861"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1861 -->
    <size>0</size>
  </object>
  <object id="1862"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1862 -->
    <size>1</size>
  </object>
  <object id="1863"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1863 -->
    <size>2</size>
  </object>
  <object id="1864"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1864 -->
    <size>3</size>
  </object>
  <object id="1865"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1865 -->
    <size>4</size>
  </object>
  <object id="1866"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1866 -->
    <size>5</size>
  </object>
  <object id="1867"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1867 -->
    <size>6</size>
  </object>
  <object id="1868"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1868 -->
    <size>0</size>
  </object>
  <object id="1869"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1869 -->
    <size>1</size>
  </object>
  <object id="1870"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1870 -->
    <size>2</size>
  </object>
  <object id="1871"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1871 -->
    <size>3</size>
  </object>
  <object id="1872"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1872 -->
    <size>4</size>
  </object>
  <object id="1873"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1873 -->
    <size>5</size>
  </object>
  <object id="1874"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1874 -->
    <size>6</size>
  </object>
  <object id="1875"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1875 -->
    <size>0</size>
  </object>
  <object id="1876"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1876 -->
    <size>1</size>
  </object>
  <object id="1877"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1877 -->
    <size>2</size>
  </object>
  <object id="1878"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1878 -->
    <size>3</size>
  </object>
  <object id="1879"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1879 -->
    <size>4</size>
  </object>
  <object id="1880"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1880 -->
    <size>5</size>
  </object>
  <object id="1881"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1881 -->
    <size>6</size>
  </object>
  <object id="1882"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1882 -->
    <size>0</size>
  </object>
  <object id="1883"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1883 -->
    <size>1</size>
  </object>
  <object id="1884"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1884 -->
    <size>2</size>
  </object>
  <object id="1885"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1885 -->
    <size>3</size>
  </object>
  <object id="1886"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1886 -->
    <size>4</size>
  </object>
  <object id="1887"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1887 -->
    <size>5</size>
  </object>
  <object id="1888"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1888 -->
    <size>6</size>
  </object>
  <object id="1889"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1889 -->
    <size>0</size>
  </object>
  <object id="1890"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1890 -->
    <size>1</size>
  </object>
  <object id="1891"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1891 -->
    <size>2</size>
  </object>
  <object id="1892"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1892 -->
    <size>3</size>
  </object>
  <object id="1893"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1893 -->
    <size>4</size>
  </object>
  <object id="1894"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1894 -->
    <size>5</size>
  </object>
  <object id="1895"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1895 -->
    <size>6</size>
  </object>
  <object id="1896"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1896 -->
    <size>0</size>
  </object>
  <object id="1897"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1897 -->
    <size>1</size>
  </object>
  <object id="1898"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1898 -->
    <size>2</size>
  </object>
  <object id="1899"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1899 -->
    <size>3</size>
  </object>
  <object id="1900"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1900 -->
    <size>4</size>
  </object>
  <object id="1901"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1901 -->
    <size>5</size>
  </object>
  <object id="1902"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1902 -->
    <size>6</size>
  </object>
  <object id="1903"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1903 -->
    <size>0</size>
  </object>
  <object id="1904"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1904 -->
    <size>1</size>
  </object>
  <object id="1905"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1905 -->
    <size>2</size>
  </object>
  <object id="1906"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1906 -->
    <size>3</size>
  </object>
  <object id="1907"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1907 -->
    <size>4</size>
  </object>
  <object id="1908"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1908 -->
    <size>5</size>
  </object>
  <object id="1909"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1909 -->
    <size>6</size>
  </object>
  <object id="1910"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1910 -->
    <size>0</size>
  </object>
  <object id="1911"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1911 -->
    <size>1</size>
  </object>
  <object id="1912"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1912 -->
    <size>2</size>
  </object>
  <object id="1913"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1913 -->
    <size>3</size>
  </object>
  <object id="1914"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1914 -->
    <size>4</size>
  </object>
  <object id="1915"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1915 -->
    <size>5</size>
  </object>
  <object id="1916"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1916 -->
    <size>6</size>
  </object>
  <object id="1917"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1917 -->
    <size>0</size>
  </object>
  <object id="1918"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1918 -->
    <size>1</size>
  </object>
  <object id="1919"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1919 -->
    <size>2</size>
  </object>
  <object id="1920"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1920 -->
    <size>3</size>
  </object>
  <object id="1921"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1921 -->
    <size>4</size>
  </object>
  <object id="1922"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1922 -->
    <size>5</size>
  </object>
  <object id="1923"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1923 -->
    <size>6</size>
  </object>
  <object id="1924"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1924 -->
    <size>0</size>
  </object>
  <object id="1925"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1925 -->
    <size>1</size>
  </object>
  <object id="1926"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1926 -->
    <size>2</size>
  </object>
  <object id="1927"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1927 -->
    <size>3</size>
  </object>
  <object id="1928"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1928 -->
    <size>4</size>
  </object>
  <object id="1929"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1929 -->
    <size>5</size>
  </object>
  <object id="1930"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1930 -->
    <size>6</size>
  </object>
  <object id="1931"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1931 -->
    <size>0</size>
  </object>
  <object id="1932"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1932 -->
    <size>1</size>
  </object>
  <object id="1933"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1933 -->
    <size>2</size>
  </object>
  <object id="1934"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1934 -->
    <size>3</size>
  </object>
  <object id="1935"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1935 -->
    <size>4</size>
  </object>
  <object id="1936"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1936 -->
    <size>5</size>
  </object>
  <object id="1937"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1937 -->
    <size>6</size>
  </object>
  <object id="1938"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1938 -->
    <size>0</size>
  </object>
  <object id="1939"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1939 -->
    <size>1</size>
  </object>
  <object id="1940"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1940 -->
    <size>2</size>
  </object>
  <object id="1941"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1941 -->
    <size>3</size>
  </object>
  <object id="1942"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1942 -->
    <size>4</size>
  </object>
  <object id="1943"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1943 -->
    <size>5</size>
  </object>
  <object id="1944"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1944 -->
    <size>6</size>
  </object>
  <object id="1945"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1945 -->
    <size>0</size>
  </object>
  <object id="1946"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1946 -->
    <size>1</size>
  </object>
  <object id="1947"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1947 -->
    <size>2</size>
  </object>
  <object id="1948"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1948 -->
    <size>3</size>
  </object>
  <object id="1949"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1949 -->
    <size>4</size>
  </object>
  <object id="1950"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1950 -->
    <size>5</size>
  </object>
  <object id="1951"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1951 -->
    <size>6</size>
  </object>
  <object id="1952"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1952 -->
    <size>0</size>
  </object>
  <object id="1953"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1953 -->
    <size>1</size>
  </object>
  <object id="1954"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1954 -->
    <size>2</size>
  </object>
  <object id="1955"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1955 -->
    <size>3</size>
  </object>
  <object id="1956"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1956 -->
    <size>4</size>
  </object>
  <object id="1957"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1957 -->
    <size>5</size>
  </object>
  <object id="1958"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1958 -->
    <size>6</size>
  </object>
  <object id="1959"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1959 -->
    <size>0</size>
  </object>
  <object id="1960"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1960 -->
    <size>1</size>
  </object>
  <object id="1961"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1961 -->
    <size>2</size>
  </object>
  <object id="1962"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1962 -->
    <size>3</size>
  </object>
  <object id="1963"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1963 -->
    <size>4</size>
  </object>
  <object id="1964"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1964 -->
    <size>5</size>
  </object>
  <object id="1965"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1965 -->
    <size>6</size>
  </object>
  <object id="1966"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1966 -->
    <size>0</size>
  </object>
  <object id="1967"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1967 -->
    <size>1</size>
  </object>
  <object id="1968"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1968 -->
    <size>2</size>
  </object>
  <object id="1969"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1969 -->
    <size>3</size>
  </object>
  <object id="1970"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1970 -->
    <size>4</size>
  </object>
  <object id="1971"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1971 -->
    <size>5</size>
  </object>
  <object id="1972"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1972 -->
    <size>6</size>
  </object>
  <object id="1973"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1973 -->
    <size>0</size>
  </object>
  <object id="1974"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1974 -->
    <size>1</size>
  </object>
  <object id="1975"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1975 -->
    <size>2</size>
  </object>
  <object id="1976"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1976 -->
    <size>3</size>
  </object>
  <object id="1977"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1977 -->
    <size>4</size>
  </object>
  <object id="1978"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1978 -->
    <size>5</size>
  </object>
  <object id="1979"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1979 -->
    <size>6</size>
  </object>
  <object id="1980"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1980 -->
    <size>0</size>
  </object>
  <object id="1981"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1981 -->
    <size>1</size>
  </object>
  <object id="1982"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1982 -->
    <size>2</size>
  </object>
  <object id="1983"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1983 -->
    <size>3</size>
  </object>
  <object id="1984"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1984 -->
    <size>4</size>
  </object>
  <object id="1985"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1985 -->
    <size>5</size>
  </object>
  <object id="1986"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1986 -->
    <size>6</size>
  </object>
  <object id="1987"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1987 -->
    <size>0</size>
  </object>
  <object id="1988"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1988 -->
    <size>1</size>
  </object>
  <object id="1989"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1989 -->
    <size>2</size>
  </object>
  <object id="1990"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1990 -->
    <size>3</size>
  </object>
  <object id="1991"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1991 -->
    <size>4</size>
  </object>
  <object id="1992"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1992 -->
    <size>5</size>
  </object>
  <object id="1993"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1993 -->
    <size>6</size>
  </object>
  <object id="1994"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1994 -->
    <size>0</size>
  </object>
  <object id="1995"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1995 -->
    <size>1</size>
  </object>
  <object id="1996"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1996 -->
    <size>2</size>
  </object>
  <object id="1997"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1997 -->
    <size>3</size>
  </object>
  <object id="1998"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1998 -->
    <size>4</size>
  </object>
  <object id="1999"
          shape="Bead-8d4ca0bf">
    <!-- fields of 1999 -->
    <size>5</size>
  </object>
  <object id="2000"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2000 -->
    <size>6</size>
  </object>
  <object id="2001"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2001 -->
    <size>0</size>
  </object>
  <object id="2002"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2002 -->
    <size>1</size>
  </object>
  <object id="2003"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2003 -->
    <size>2</size>
  </object>
  <object id="2004"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2004 -->
    <size>3</size>
  </object>
  <object id="2005"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2005 -->
    <size>4</size>
  </object>
  <object id="2006"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2006 -->
    <size>5</size>
  </object>
  <object id="2007"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2007 -->
    <size>6</size>
  </object>
  <object id="2008"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2008 -->
    <size>0</size>
  </object>
  <object id="2009"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2009 -->
    <size>1</size>
  </object>
  <object id="2010"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2010 -->
    <size>2</size>
  </object>
  <object id="2011"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2011 -->
    <size>3</size>
  </object>
  <object id="2012"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2012 -->
    <size>4</size>
  </object>
  <object id="2013"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2013 -->
    <size>5</size>
  </object>
  <object id="2014"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2014 -->
    <size>6</size>
  </object>
  <object id="2015"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2015 -->
    <size>0</size>
  </object>
  <object id="2016"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2016 -->
    <size>1</size>
  </object>
  <object id="2017"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2017 -->
    <size>2</size>
  </object>
  <object id="2018"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2018 -->
    <size>3</size>
  </object>
  <object id="2019"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2019 -->
    <size>4</size>
  </object>
  <object id="2020"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2020 -->
    <size>5</size>
  </object>
  <object id="2021"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2021 -->
    <size>6</size>
  </object>
  <object id="2022"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2022 -->
    <size>0</size>
  </object>
  <object id="2023"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2023 -->
    <size>1</size>
  </object>
  <object id="2024"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2024 -->
    <size>2</size>
  </object>
  <object id="2025"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2025 -->
    <size>3</size>
  </object>
  <object id="2026"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2026 -->
    <size>4</size>
  </object>
  <object id="2027"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2027 -->
    <size>5</size>
  </object>
  <object id="2028"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2028 -->
    <size>6</size>
  </object>
  <object id="2029"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2029 -->
    <size>0</size>
  </object>
  <object id="2030"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2030 -->
    <size>1</size>
  </object>
  <object id="2031"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2031 -->
    <size>2</size>
  </object>
  <object id="2032"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2032 -->
    <size>3</size>
  </object>
  <object id="2033"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2033 -->
    <size>4</size>
  </object>
  <object id="2034"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2034 -->
    <size>5</size>
  </object>
  <object id="2035"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2035 -->
    <size>6</size>
  </object>
  <object id="2036"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2036 -->
    <size>0</size>
  </object>
  <object id="2037"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2037 -->
    <size>1</size>
  </object>
  <object id="2038"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2038 -->
    <size>2</size>
  </object>
  <object id="2039"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2039 -->
    <size>3</size>
  </object>
  <object id="2040"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2040 -->
    <size>4</size>
  </object>
  <object id="2041"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2041 -->
    <size>5</size>
  </object>
  <object id="2042"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2042 -->
    <size>6</size>
  </object>
  <object id="2043"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2043 -->
    <size>0</size>
  </object>
  <object id="2044"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2044 -->
    <size>1</size>
  </object>
  <object id="2045"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2045 -->
    <size>2</size>
  </object>
  <object id="2046"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2046 -->
    <size>3</size>
  </object>
  <object id="2047"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2047 -->
    <size>4</size>
  </object>
  <object id="2048"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2048 -->
    <size>5</size>
  </object>
  <object id="2049"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2049 -->
    <size>6</size>
  </object>
  <object id="2050"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2050 -->
    <size>0</size>
  </object>
  <object id="2051"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2051 -->
    <size>1</size>
  </object>
  <object id="2052"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2052 -->
    <size>2</size>
  </object>
  <object id="2053"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2053 -->
    <size>3</size>
  </object>
  <object id="2054"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2054 -->
    <size>4</size>
  </object>
  <object id="2055"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2055 -->
    <size>5</size>
  </object>
  <object id="2056"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2056 -->
    <size>6</size>
  </object>
  <object id="2057"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2057 -->
    <size>0</size>
  </object>
  <object id="2058"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2058 -->
    <size>1</size>
  </object>
  <object id="2059"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2059 -->
    <size>2</size>
  </object>
  <object id="2060"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2060 -->
    <size>3</size>
  </object>
  <object id="2061"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2061 -->
    <size>4</size>
  </object>
  <object id="2062"
          shape="Bead-8d4ca0bf">
    <!-- fields of 2062 -->
    <size>5</size>
  </object>
  <object id="18364758544493064720"
          shape="Blank-6c1453cd">
  </object>
</sheaf>
