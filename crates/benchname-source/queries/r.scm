(identifier) @use
[(argument name: (_) @not_variable) (extract_operator rhs: (_) @not_variable)]

(function_definition) @function
(binary_operator
  lhs: (identifier) @function_name
  operator: ["<-" "="]
  rhs: (function_definition) @function)
(parameter name: (_) @parameter !default)
(parameter name: (_) @parameter default: (_) @value)

(for_statement variable: (_) @hoist @loop_item sequence: (_) @loop_items) @loop
(while_statement condition: (_) @loop_test) @loop
(repeat_statement) @loop_endless

(if_statement condition: (_) @test) @branch
(if_statement alternative: (_) @else)
(binary_operator lhs: (_) @before @test operator: "&&") @branch
(binary_operator lhs: (_) @before @test_not operator: "||") @branch
; A function may evaluate an argument any number of times, and these do.
(argument
  value: [
    (binary_operator operator: ["<-" "<<-" "->" "->>"])
    (braced_expression)
    (for_statement)
    (if_statement)
    (while_statement)
  ]) @unknown
(call
  function: [(identifier) @_callee (namespace_operator rhs: (_) @_callee)]
  (#any-of? @_callee "ifelse" "microbenchmark" "replicate" "switch" "try" "tryCatch")) @unknown
(call
  function: [(identifier) @clock (namespace_operator rhs: (_) @clock)]
  (#any-of? @clock "microbenchmark" "system.time"))

(break) @break
(next) @continue
(call function: (identifier) @_callee (#any-of? @_callee "return")) @return
(call
  function: (identifier) @_callee
  arguments: (_ (argument value: (_) @value))
  (#any-of? @_callee "return")) @return
(call function: (identifier) @_callee (#any-of? @_callee "q" "quit" "stop")) @stop

(binary_operator lhs: (_) @hoist @assign operator: ["<-" "="] rhs: (_) @value)
(binary_operator lhs: (_) @assign operator: "<<-" rhs: (_) @value)
(binary_operator lhs: (_) @value operator: "->" rhs: (_) @hoist @assign)
(binary_operator lhs: (_) @value operator: "->>" rhs: (_) @assign)

(call function: (namespace_operator rhs: (_) @callee)) @call
(call function: (_) @callee) @call
[(braced_expression (call) @statement) (program (call) @statement)]
(call
  function: (identifier) @reflection
  (#any-of? @reflection "assign" "do.call" "environment" "eval" "get" "globalenv" "match.fun"))
