(identifier) @use
[(argument name: (_) @foreign) (extract_operator rhs: (_) @foreign)]

(function_definition) @function
(binary_operator
  lhs: (identifier) @function.name
  operator: ["<-" "="]
  rhs: (function_definition) @function)
(parameter name: (_) @parameter !default)
(parameter name: (_) @parameter default: (_) @value)

(for_statement variable: (_) @hoist @loop.item sequence: (_) @loop.items) @loop
(while_statement condition: (_) @loop.test) @loop
(repeat_statement) @loop.endless

(if_statement condition: (_) @test) @choice
(if_statement alternative: (_) @else)
(binary_operator lhs: (_) @before @test operator: "&&") @choice
(binary_operator lhs: (_) @before @test.not operator: "||") @choice
; These may leave out any of their arguments.
(call
  function: (identifier) @_chooser
  arguments: (_ (argument) @catch)
  (#any-of? @_chooser "ifelse" "switch" "try" "tryCatch")) @choice
; These run their arguments any number of times.
(call
  function: [(identifier) @clock (namespace_operator rhs: (_) @clock)]
  (#any-of? @clock "microbenchmark" "replicate" "system.time")) @loop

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
  (#any-of? @reflection "do.call" "eval" "get" "match.fun"))
(call function: (identifier) @reflection.write (#any-of? @reflection.write "assign"))
