@0x91727296e4138f9b;

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("wire");

struct Part {
  kind @0 :UInt32;
  name @1 :Text;
  x @2 :Float64;
  y @3 :Float64;
  z @4 :Float64;
  group @5 :Int32;
  link @6 :UInt32; # an index plus 1, or 0 for none
  links @7 :List(UInt32);
  weight @8 :Float64;
  serial @9 :Int64;
}

struct Scene {
  parts @0 :List(Part);
}
