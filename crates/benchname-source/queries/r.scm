(function_definition) @function
(binary_operator
  lhs: (identifier) @function.name
  operator: ["<-" "="]
  rhs: (function_definition) @function)
(parameter name: (_) @parameter !default)
(parameter name: (_) @parameter default: (_) @value)

[(for_statement) (repeat_statement) (while_statement)] @loop
(if_statement) @branch
(if_statement alternative: (_) @branch.else)
(if_statement condition: (_) @test)
; These run at most one of their arguments.
(call
  function: (identifier) @_chooser
  arguments: (_ (argument) @branch)
  (#any-of? @_chooser "ifelse" "switch" "try" "tryCatch"))

(binary_operator lhs: (_) @hoist @assign operator: ["<-" "="] rhs: (_) @value)
(binary_operator lhs: (_) @assign operator: "<<-" rhs: (_) @value)
(binary_operator lhs: (_) @value operator: "->" rhs: (_) @hoist @assign)
(binary_operator lhs: (_) @value operator: "->>" rhs: (_) @assign)
(for_statement variable: (_) @hoist @change)

(call function: [(identifier) @callee (namespace_operator rhs: (_) @callee)]) @call
