print("# python::sin:len=1,len=2")
