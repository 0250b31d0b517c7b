module attributes {test.blob = dense_resource<key> : tensor<2xi32>, test.dense = dense<[1, 2]> : tensor<2xi8>, test.float = 1.0 : f32} {
}
{-#
  dialect_resources: {builtin: {key: "0x400000000100000002000000"}},
  external_resources: {mlir_reproducer: {pipeline: "builtin.module()", verify_each: true}}
#-}
