<?xml version="1.0" encoding="UTF-8"?>
<sheaf format="2" root="1">
  <shape label="Mixer-fe69e407">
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
  <shape label="Reverb-9fbc12c9">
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
  <shape label="Studio-2f655f30">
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
  <shape label="Synth-77f8872f">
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
  <shape label="sheaf_link-c25c7dcd">
    <class name="sheaf_link" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="path" type="string"/>
      <field name="target" type="string"/>
    </class>
  </shape>
  <shape label="sheaf_requirement-27ddeac7">
    <class name="sheaf_requirement" version="1">
      <module name="Sheaf" vendor="sheaf" version="1.0.0"/>
      <field name="name" type="string"/>
      <field name="url" type="string"/>
    </class>
  </shape>
  <object id="1"
          shape="Studio-2f655f30">
    <!-- fields of 1 -->
    <files>
      <item>10</item>
      <item>11</item>
      <item>12</item>
      <item>13</item>
    </files>
    <needs>
      <row>
        <item>20</item>
        <item>21</item>
      </row>
      <row>
        <item>22</item>
        <item>23</item>
      </row>
    </needs>
    <samples>
      AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4
      OTo7PD0+P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3Bx
      cnN0dXZ3eHl6e3x9fn+AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmq
      q6ytrq+wsbKztLW2t7i5uru8vb6/wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t/g4eLj
      5OXm5+jp6uvs7e7v8PHy8/T19vf4+foAAQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHyAh
      IiMkJSYnKCkqKywtLi8wMTIzNDU2Nzg5Ojs8PT4/QEFCQ0RFRkdISUpLTE1OT1BRUlNUVVZXWFla
      W1xdXl9gYWJjZGVmZ2hpamtsbW5vcHFyc3R1dnd4eXp7fH1+f4CBgoOEhYaHiImKi4yNjo+QkZKT
      lJWWl5iZmpucnZ6foKGio6SlpqeoqaqrrK2ur7CxsrO0tba3uLm6u7y9vr/AwcLDxMXGx8jJysvM
      zc7P0NHS09TV1tfY2drb3N3e3+Dh4uPk5ebn6Onq6+zt7u/w8fLz9PX29/j5+gABAgMEBQYHCAkK
      CwwNDg8QERITFBUWFxgZGhscHR4fICEiIyQlJicoKSorLC0uLzAxMjM0NTY3ODk6Ozw9Pj9AQUJD
      REVGR0hJSktMTU5PUFFSU1RVVldYWVpbXF1eX2BhYmNkZWZnaGlqa2xtbm9wcXJzdHV2d3h5ent8
      fX5/gIGCg4SFhoeIiYqLjI2Oj5CRkpOUlZaXmJmam5ydnp+goaKjpKWmp6ipqqusra6vsLGys7S1
      tre4ubq7vL2+v8DBwsPExcbHyMnKy8zNzs/Q0dLT1NXW19jZ2tvc3d7f4OHi4+Tl5ufo6err7O3u
      7/Dx8vP09fb3+Pn6AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKiss
      LS4vMDEyMzQ1Njc4OTo7PD0+P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2Rl
      ZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn+AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2e
      n6ChoqOkpaanqKmqq6ytrq+wsbKztLW2t7i5uru8vb6/wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX
      2Nna29zd3t/g4eLj5OXm5+jp6uvs7e7v8PHy8/T19vf4+foAAQIDBAUGBwgJCgsMDQ4PEBESExQV
      FhcYGRobHB0eHyAhIiMkJSYnKCkqKywtLi8wMTIzNDU2Nzg5Ojs8PT4/QEFCQ0RFRkdISUpLTE1O
      T1BRUlNUVVZXWFlaW1xdXl9gYWJjZGVmZ2hpamtsbW5vcHFyc3R1dnd4eXp7fH1+f4CBgoOEhYaH
      iImKi4yNjo+QkZKTlJWWl5iZmpucnZ6foKGio6SlpqeoqaqrrK2ur7CxsrO0tba3uLm6u7y9vr/A
      wcLDxMXGx8jJysvMzc7P0NHS09TV1tfY2drb3N3e3+Dh4uPk5ebn6Onq6+zt7u/w8fLz9PX29/j5
      +gABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4fICEiIyQlJicoKSorLC0uLzAxMjM0NTY3
      ODk6Ozw9Pj9AQUJDREVGR0hJSktMTU5PUFFSU1RVVldYWVpbXF1eX2BhYmNkZWZnaGlqa2xtbm9w
      cXJzdHV2d3h5ent8fX5/gIGCg4SFhoeIiYqLjI2Oj5CRkpOUlZaXmJmam5ydnp+goaKjpKWmp6ip
      qqusra6vsLGys7S1tre4ubq7vL2+v8DBwsPExcbHyMnKy8zNzs/Q0dLT1NXW19jZ2tvc3d7f4OHi
      4+Tl5ufo6err7O3u7/Dx8vP09fb3+Pn6AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8g
      ISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0+P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZ
      WltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn+AgYKDhIWGh4iJiouMjY6PkJGS
      k5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq+wsbKztLW2t7i5uru8vb6/wMHCw8TFxsfIycrL
      zM3Oz9DR0tPU1dbX2Nna29zd3t/g4eLj5OXm5+jp6uvs7e7v8PHy8/T19vf4+foAAQIDBAUGBwgJ
      CgsMDQ4PEBESExQVFhcYGRobHB0eHyAhIiMkJSYnKCkqKywtLi8wMTIzNDU2Nzg5Ojs8PT4/QEFC
      Q0RFRkdISUpLTE1OT1BRUlNUVVZXWFlaW1xdXl9gYWJjZGVmZ2hpamtsbW5vcHFyc3R1dnd4eXp7
      fH1+f4CBgoOEhYaHiImKi4yNjo+QkZKTlJWWl5iZmpucnZ6foKGio6SlpqeoqaqrrK2ur7CxsrO0
      tba3uLm6u7y9vr/AwcLDxMXGx8jJysvMzc7P0NHS09TV1tfY2drb3N3e3+Dh4uPk5ebn6Onq6+zt
      7u/w8fLz9PX29/j5+gABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4fICEiIyQlJicoKSor
      LC0uLzAxMjM0NTY3ODk6Ozw9Pj9AQUJDREVGR0hJSktMTU5PUFFSU1RVVldYWVpbXF1eX2BhYmNk
      ZWZnaGlqa2xtbm9wcXJzdHV2d3h5ent8fX5/gIGCg4SFhoeIiYqLjI2Oj5CRkpOUlZaXmJmam5yd
      np+goaKjpKWmp6ipqqusra6vsLGys7S1tre4ubq7vL2+v8DBwsPExcbHyMnKy8zNzs/Q0dLT1NXW
      19jZ2tvc3d7f4OHi4+Tl5ufo6err7O3u7/Dx8vP09fb3+Pn6AAECAwQFBgcICQoLDA0ODxAREhMU
      FRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0+P0BBQkNERUZHSElKS0xN
      Tk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6e3x9fn+AgYKDhIWG
      h4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq+wsbKztLW2t7i5uru8vb6/
      wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t/g4eLj5OXm5+jp6uvs7e7v8PHy8/T19vf4
      +foAAQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHyAhIiMkJSYnKCkqKywtLi8wMTIzNDU2
      Nzg5Ojs8PT4/QEFCQ0RFRkdISUpLTE1OT1BRUlNUVVZXWFlaW1xdXl9gYWJjZGVmZ2hpamtsbW5v
      cHFyc3R1dnd4eXp7fH1+f4CBgoOEhYaHiImKi4yNjo+QkZKTlJWWl5iZmpucnZ6foKGio6Slpqeo
      qaqrrK2ur7CxsrO0tba3uLm6u7y9vr/AwcLDxMXGx8jJysvMzc7P0NHS09TV1tfY2drb3N3e3+Dh
      4uPk5ebn6Onq6+zt7u/w8fLz9PX29/j5+gABAgMEBQYHCAkKCwwNDg8QERITFBUWFxgZGhscHR4f
      ICEiIyQlJicoKSorLC0uLzAxMjM0NTY3ODk6Ozw9Pj9AQUJDREVGR0hJSktMTU5PUFFSU1RVVldY
      WVpbXF1eX2BhYmNkZWZnaGlqa2xtbm9wcXJzdHV2d3h5ent8fX5/gIGCg4SFhoeIiYqLjI2Oj5CR
      kpOUlZaXmJmam5ydnp+goaKjpKWmp6ipqqusra6vsLGys7S1tre4ubq7vL2+v8DBwsPExcbHyMnK
      y8zNzs/Q0dLT1NXW19jZ2tvc3d7f4OHi4+Tl5ufo6err7O3u7/Dx8vP09fb3+Pn6AAECAwQFBgcI
      CQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1Njc4OTo7PD0+P0BB
      QkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1ub3BxcnN0dXZ3eHl6
      e3x9fn+AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaanqKmqq6ytrq+wsbKz
      tLW2t7i5uru8vb6/wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t/g4eLj5OXm5+jp6uvs
      7e7v8PHy8/T19vf4+foAAQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHyAhIiMkJSYnKCkq
      KywtLi8wMTIzNDU2Nzg5Ojs8PT4/QEFCQ0RFRkdISUpLTE1OT1BRUlNUVVZXWFlaW1xdXl9gYWJj
      ZGVmZ2hpamtsbW5vcHFyc3R1dnd4eXp7fH1+f4CBgoOEhYaHiImKi4yNjo+QkZKTlJWWl5iZmpuc
      nZ6foKGio6SlpqeoqaqrrK2ur7CxsrO0tba3uLm6u7y9vr/AwcLDxMXGx8jJysvMzc7P0NHS09TV
      1tfY2drb3N3e3+Dh4uPk5ebn6Onq6+zt7u/w8fLz9PX29/j5+gABAgMEBQYHCAkKCwwNDg8QERIT
      FBUWFxgZGhscHR4fICEiIyQlJicoKSorLC0uLzAxMjM0NTY3ODk6Ozw9Pj9AQUJDREVGR0hJSktM
      TU5PUFFSU1RVVldYWVpbXF1eX2BhYmNkZWZnaGlqa2xtbm9wcXJzdHV2d3h5ent8fX5/gIGCg4SF
      hoeIiYqLjI2Oj5CRkpOUlZaXmJmam5ydnp+goaKjpKWmp6ipqqusra6vsLGys7S1tre4ubq7vL2+
      v8DBwsPExcbHyMnKy8zNzs/Q0dLT1NXW19jZ2tvc3d7f4OHi4+Tl5ufo6err7O3u7/Dx8vP09fb3
      +Pn6AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8gISIjJCUmJygpKissLS4vMDEyMzQ1
      Njc4OTo7PD0+P0BBQkNERUZHSElKS0xNTk9QUVJTVFVWV1hZWltcXV5fYGFiY2RlZmdoaWprbG1u
      b3BxcnN0dXZ3eHl6e3x9fn+AgYKDhIWGh4iJiouMjY6PkJGSk5SVlpeYmZqbnJ2en6ChoqOkpaan
      qKmqq6ytrq+wsbKztLW2t7i5uru8vb6/wMHCw8TFxsfIycrLzM3Oz9DR0tPU1dbX2Nna29zd3t/g
      4eLj5OXm5+jp6uvs7e7v8PHy8/T19vf4+foAAQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0e
      HyAhIiMkJSYnKCkqKywtLi8wMTIzNDU2Nzg5Ojs8PT4/QEFCQ0RFRkdISUpLTE1OTw==
    </samples>
    <solo>
      <item>null</item>
      <item>3</item>
    </solo>
    <units>
      <item>2</item>
      <item>3</item>
      <item>4</item>
      <item>5</item>
    </units>
    <words>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
      <item>do</item>
      <item>re</item>
      <item></item>
      <item null="true"/>
      <item>mi</item>
    </words>
  </object>
  <object id="2"
          shape="Synth-77f8872f">
    <!-- fields of 2 -->
    <name>lead</name>
    <bands>
      <item>
        <gain>0.5</gain>
        <hertz>100</hertz>
        <pan>-1</pan>
      </item>
      <item>
        <gain>2</gain>
        <hertz>8000</hertz>
        <pan>1</pan>
      </item>
    </bands>
    <cells>
      <row>
        <row>
          <row>1 2</row>
          <row>3 4</row>
        </row>
      </row>
      <row>
        <row>
          <row>5 6</row>
          <row>7 -32768</row>
        </row>
      </row>
    </cells>
    <code escaped="true">ab\x00\xffz</code>
    <inputs>
      <item>null</item>
      <item>3</item>
    </inputs>
    <keys>
      <row>true false</row>
      <row>true true</row>
    </keys>
    <labels>
      <item>twice</item>
      <item null="true"/>
      <item>twice</item>
    </labels>
    <level>-3.5</level>
    <matrix>
      <row>1 0 -2.5</row>
      <row>4 5 inf</row>
    </matrix>
    <steps>
      <item>NOISE</item>
      <item>SINE</item>
      <item>200</item>
      <item>SAW</item>
    </steps>
    <styles>
      <item>LEGATO LOUD</item>
      <item></item>
      <item>MUTED 4</item>
    </styles>
    <wave>OFF</wave>
  </object>
  <object id="3"
          shape="Synth-77f8872f">
    <!-- fields of 3 -->
    <name>lead</name>
    <bands>
      <item>
        <gain>0</gain>
        <hertz>440</hertz>
        <pan>0</pan>
      </item>
      <item>
        <gain>0</gain>
        <hertz>440</hertz>
        <pan>0</pan>
      </item>
    </bands>
    <cells>
      <row>
        <row>
          <row>0 0</row>
          <row>0 0</row>
        </row>
      </row>
      <row>
        <row>
          <row>0 0</row>
          <row>0 0</row>
        </row>
      </row>
    </cells>
    <code>filled</code>
    <inputs>
      <item>null</item>
      <item>null</item>
    </inputs>
    <keys>
      <row>false false</row>
      <row>false false</row>
    </keys>
    <labels>
      <item null="true"/>
      <item null="true"/>
      <item null="true"/>
    </labels>
    <level>0</level>
    <matrix>
      <row>0.25 0.25 0.25</row>
      <row>0.25 0.25 0.25</row>
    </matrix>
    <steps>
    </steps>
    <styles>
      <item></item>
      <item></item>
      <item></item>
    </styles>
    <wave>NOISE</wave>
  </object>
  <object id="4"
          shape="Mixer-fe69e407">
    <!-- fields of 4 -->
    <name>desk</name>
    <bands>
      <item>
        <gain>1</gain>
        <hertz>50</hertz>
        <pan>0</pan>
        <q>1.5</q>
      </item>
      <item>
        <gain>3</gain>
        <hertz>60</hertz>
        <pan>0.5</pan>
        <q>2.5</q>
      </item>
    </bands>
    <mood>07</mood>
    <points>
      <item>
        <x>1</x>
        <y>2</y>
      </item>
    </points>
    <field name="points~1">
      <item>
        <x>3</x>
        <y>4</y>
        <z>5</z>
      </item>
    </field>
  </object>
  <object id="5"
          shape="Reverb-9fbc12c9">
    <!-- fields of 5 -->
    <name>hall</name> <!--v1.2.3-->
    <mix>0.5</mix> <!--v1.2.3-->
    <decay>1.25</decay> <!--v1.2.3@1~f4b33e18-->
    <spring>true</spring> <!--v1.2.3-->
    <colour>4000000000</colour> <!--v1.2.3@4-->
  </object>
  <object id="10"
          shape="sheaf_attachment-c38de92e">
    <!-- fields of 10 -->
    <name>kick.wav</name>
    <attached-checksum size="4" hash="d4725369300d12e01e233dacc2575a02"/>
  </object>
  <object id="11"
          shape="sheaf_attachment-c38de92e">
    <!-- fields of 11 -->
    <name>copy.wav</name>
    <attached-checksum size="4" hash="d4725369300d12e01e233dacc2575a02"/>
  </object>
  <object id="12"
          shape="sheaf_attachment-c38de92e">
    <!-- fields of 12 -->
    <name>gone.wav</name>
    <attached-checksum size="4" hash="5781379cfc6f3867e3b856fed11ded31" absent="true"/>
  </object>
  <object id="13"
          shape="sheaf_attachment-c38de92e">
    <!-- fields of 13 -->
    <name>torn.wav</name>
    <attached-checksum size="5" hash="9d190e4ffcc4b564e82b4fb1c535b13c" damaged="true"/>
  </object>
  <object id="20"
          shape="sheaf_link-c25c7dcd">
    <!-- fields of 20 -->
    <path>sounds/idle.wav</path>
    <target null="true"/>
  </object>
  <object id="21"
          shape="sheaf_link-c25c7dcd">
    <!-- fields of 21 -->
    <path>asset://wood</path>
    <target null="true"/>
  </object>
  <object id="22"
          shape="sheaf_link-c25c7dcd">
    <!-- fields of 22 -->
    <path>../rack.studio</path>
    <target>7 Reverb,Echo my rack</target>
  </object>
  <object id="23"
          shape="sheaf_requirement-27ddeac7">
    <!-- fields of 23 -->
    <name>ladspa:valve</name>
    <url>https://example.org/valve</url>
  </object>
  <object id="30"
          shape="sheaf_requirement-27ddeac7">
    <!-- fields of 30 -->
    <name>found</name>
    <url null="true"/>
  </object>
  <object id="18446744073709551615"
          shape="sheaf_array-56a4ddfb">
    <!-- fields of 18446744073709551615 -->
    <objects>
      <item>30</item>
    </objects>
  </object>
</sheaf>
